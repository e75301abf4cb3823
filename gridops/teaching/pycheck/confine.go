package pycheck

// rights are what one Python may do.
type rights struct {
	scratch string // the only folder in which it may change anything
	// A stranger's code gets no network, and may read only the system's libraries and what is readable.
	isStranger bool
	readable   []string
}

// Confinement is how far this computer can confine other people's code.
type Confinement struct {
	Files   bool // it can read only Python's files and its own, and write only in its scratch folder
	Network bool // it can open no socket, and change no file's permissions, owner or dates
}

// Confines says what can be done here.
func Confines() Confinement { return systemConfinement() }

// IsWhole reports whether all that Petrilab promises can be done.
func (c Confinement) IsWhole() bool { return c.Files && c.Network }

// String is for saying before anything runs.
func (c Confinement) String() string {
	const files = "The code is confined: it can read only Python's files and its own, and write only in a scratch folder."
	switch {
	case c.IsWhole():
		return files + " It cannot use the network."
	case c.Files:
		return files + " But this computer cannot keep it off the network, which needs Linux with seccomp."
	}
	return "This computer cannot confine the code, which needs Linux with Landlock. Python's own ways of changing your files are refused, " +
		"but code that means harm could still read or change them."
}
