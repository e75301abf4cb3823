package grading

import (
	"path"
	"petrilab/gridops/teaching/gradebook"
	"regexp"
	"strconv"
	"strings"
)

// A siteName is what a site says in the name of a file or folder.
type siteName struct {
	gradebook.Identity
	file     string // the name that the student's file had, if this is a file
	upload   int64  // see [entry]
	isLate   bool
	isOnline bool // it belongs to what was typed into the site
}

var (
	moodleName = regexp.MustCompile(`^(.*?)(?:_(\d+))?_assignsubmission_([a-z]+)_?(.*)$`)

	canvasName      = regexp.MustCompile(`^(.*?)_((?i:late)_)?(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$`)
	canvasAnonymous = regexp.MustCompile(`^()((?i:late)_)?anon_([A-Za-z\d]{5})_(?:(\d+)_(.+)|((?:text|link)\.html))$`)
	canvasQuiz      = regexp.MustCompile(`^(.*?)(\d+)_question$`) // which canvasName takes for the name

	// Canvas adds a number to the name of a file that the student has uploaded before, and after seven a UUID.
	canvasVersion = regexp.MustCompile(`-(?:\d+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})((?:\.[A-Za-z]\w*)*)$`)
)

func withoutVersion(name string) string { return canvasVersion.ReplaceAllString(name, "$1") }

func isFromSite(name string) bool { return readSiteName(name).Site != "" }

// readSiteName returns the zero value for a name that no site made.
func readSiteName(name string) siteName {
	if found := moodleName.FindStringSubmatch(name); found != nil {
		return siteName{
			Identity: gradebook.Identity{Site: gradebook.Moodle, Name: found[1], ID: found[2]},
			file:     found[4],
			isOnline: found[3] == "onlinetext",
		}
	}
	if found := canvasAnonymous.FindStringSubmatch(name); found != nil {
		return canvasFile(found, gradebook.Identity{Site: gradebook.Canvas, Name: "Anonymous", ID: found[3], IsAnonymous: true})
	}
	found := canvasName.FindStringSubmatch(name)
	if found == nil {
		return siteName{}
	}
	if quiz := canvasQuiz.FindStringSubmatch(found[1]); quiz != nil {
		return canvasFile(found, gradebook.Identity{Site: gradebook.Canvas, Name: quiz[1], ID: quiz[2], IsOfQuiz: true})
	}
	return canvasFile(found, gradebook.Identity{Site: gradebook.Canvas, Name: found[1], ID: found[3]})
}

func canvasFile(found []string, who gradebook.Identity) siteName {
	late, upload, file, page := found[2], found[4], found[5], found[6]
	name := siteName{Identity: who, file: file + page, isLate: late != "", isOnline: page == "text.html"}
	name.upload, _ = strconv.ParseInt(upload, 10, 64) // without a number, it counts as the oldest
	return name
}

// own returns an entry as one of the student's own files. Inside is its path in the site's folder, if any.
func (n siteName) own(e entry, inside string) entry {
	e.name, e.upload = path.Join(n.file, inside), n.upload
	// Moodle translates the page's name, and puts the text's pictures beside it.
	ending := strings.ToLower(path.Ext(e.name))
	e.isOnlineText = n.isOnline && (ending == ".html" || ending == ".htm" || ending == "")
	return e
}
