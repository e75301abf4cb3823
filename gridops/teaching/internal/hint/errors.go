package hint

// wrongFile is for a function that opens a file of its own choosing.
func wrongFile(ev Evidence) string {
	if ev.Smallest.says("No such file or directory") {
		return OpensOtherFile
	}
	return ""
}
