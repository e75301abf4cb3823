package teachcmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/teaching/grading"
	"petrilab/gridops/teaching/practical"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gridops/util/spreadsheet"
	"petrilab/gridops/util/userfile"
)

type gradeJob struct {
	setFlags
	only                        []string
	sheetPath, column, feedback string
	penalty                     string
	replace, similar            bool
	isLate, mergeAnyway         bool

	readModel ModelReader
	model     *practical.Model // or nil, if --exercises names none

	kept  keptClass
	book  gradebook.Book
	sheet *grading.Sheet
	notes []string // to tell before the grading
}

// Grade returns the grade command.
func Grade(open func(context.Context) (Library, error), readModel ModelReader) *cobra.Command {
	j := &gradeJob{kept: keptClass{open: open}, readModel: readModel}
	command := &cobra.Command{
		Use:   "grade ZIP|FOLDER",
		Short: "Grade a class, as downloaded from Moodle or Canvas, and print a row for each student as CSV",
		Long: "Grade a class, as downloaded from Moodle or Canvas, and print a row for each student as CSV.\n" +
			"A folder may also have a folder or a file for each student.\n" +
			"If --exercises is a model with questions, it marks the students' .answers files, and needs no Python.\n\n" + pycheck.Confines().String(),
		Example: "  petrilab grade class.zip --exercises week2.py --save \"Week 2\" --feedback feedback.zip > grades.csv",
		Args:    cobra.ExactArgs(1),
		PreRunE: j.prepare,
		RunE:    j.run,
	}
	j.addTo(command)
	flags := command.Flags()
	flags.Lookup("exercises").Usage = "a model with questions, " + flags.Lookup("exercises").Usage
	flags.StringSliceVar(&j.only, "only", nil, "grade only the functions `NAME,NAME`, or questions such as Q1,Q3")
	flags.StringVar(&j.kept.name, "save", "", "keep the class in the library as `NAME`; the same name again merges, and prints the whole class")
	flags.BoolVar(&j.mergeAnyway, "merge-anyway", false, "merge even what may be of another assignment, class or student")
	flags.BoolVar(&j.isLate, "late", false, "count the new and changed work as late")
	flags.StringVar(&j.penalty, "late-penalty", "", "take `PERCENT` off the total of late work")
	flags.StringVar(&j.sheetPath, "sheet", "", "print the course site's grade sheet `FILE` instead, with the grades filled in")
	flags.StringVar(&j.column, "column", "", "the `TITLE` of the assignment to fill in, if a sheet from Canvas has several")
	flags.BoolVar(&j.replace, "replace", false, "overwrite the grades and comments that the sheet has already, but never EX or N/A")
	flags.StringVar(&j.feedback, "feedback", "", "also write a page for each student in `PLACE`: a folder, or a .zip for the course site")
	flags.BoolVar(&j.similar, "similar", false, "print the pairs of students with unusually similar code instead")
	return command
}

// prepare runs the teacher's set too, since a problem in that is bad input.
func (j *gradeJob) prepare(command *cobra.Command, args []string) error {
	ctx := command.Context()
	if err := j.checkFlags(args[0]); err != nil {
		return err
	}
	if err := j.readExercises(); err != nil {
		return err
	}
	class, err := j.readClass(ctx, args[0])
	if err != nil {
		return err
	}
	if command.Flags().Changed("save") {
		if err := j.kept.find(ctx); err != nil {
			return fmt.Errorf("--save: %w", err)
		}
	}
	if j.isPractical() && !class.IsOfAnswers { // only the library has told
		if class, err = j.readClass(ctx, args[0]); err != nil {
			return err
		}
	}
	if err := j.checkKind(class); err != nil {
		return err
	}
	if err := j.take(class); err != nil {
		return err
	}
	if err := j.readSheet(); err != nil {
		return err
	}
	if j.isPractical() {
		return j.assignQuestions(class)
	}
	if err := j.start(command, true); err != nil {
		return err
	}
	return j.assign()
}

func (j *gradeJob) readClass(ctx context.Context, place string) (*grading.Class, error) {
	read := grading.ReadClass
	if j.isPractical() {
		read = grading.ReadAnswers
	}
	return read(ctx, place, j.setPath, j.sheetPath, j.feedback)
}

func (j *gradeJob) checkFlags(classPath string) error {
	class, _ := os.Stat(classPath) // reading it reports any failure
	feedback, _ := os.Stat(j.feedback)
	switch {
	case j.similar && j.sheetPath != "":
		return errors.New("--similar and --sheet both say what to print; give one of them")
	case j.mergeAnyway && j.kept.name == "":
		return errors.New("--merge-anyway needs --save")
	case j.wantsZip() && os.SameFile(class, feedback):
		return errors.New("--feedback names the class itself, which would be lost")
	case j.wantsZip():
		return userfile.CheckDestination(j.feedback)
	case feedback != nil && !feedback.IsDir():
		return fmt.Errorf("--feedback needs a folder or a name that ends in .zip, and %s is a file", j.feedback)
	}
	return nil
}

func (j *gradeJob) wantsZip() bool { return strings.EqualFold(filepath.Ext(j.feedback), ".zip") }

// take puts the students in the book, after any that it has in the library.
func (j *gradeJob) take(class *grading.Class) error {
	merged, err := grading.Merge(j.kept.found, class, j.isLate)
	if err != nil {
		return err
	}
	j.book, j.notes = merged.Book, class.Notes
	if j.kept.isFound() {
		j.notes = append(j.notes, fmt.Sprintf("Merging into %q. %s", j.kept.name, merged.Summary()))
		if merged.New == nil && merged.Changed == nil { // so the teacher has come back for these
			j.book = j.book.WithoutUnknown()
		}
	}
	if j.penalty != "" {
		if j.book.LatePenalty, err = gradebook.ParsePenalty(j.penalty); err != nil {
			return err
		}
	}
	if doubt := merged.NameDoubt(); doubt != "" && merged.Doubt == "" && !j.mergeAnyway {
		return fmt.Errorf("nothing was merged into %q. %s To replace the earlier answers, add --merge-anyway", j.kept.name, printable(doubt))
	}
	if merged.IsOfLatecomers && j.isLate {
		return nil
	}
	return j.refuseIf(merged.Doubt)
}

func (j *gradeJob) refuseIf(doubt string) error {
	if doubt == "" || j.mergeAnyway {
		return nil
	}
	return fmt.Errorf("nothing was merged into %q, because %s. If it does belong there, add --merge-anyway; if not, save it under another name",
		j.kept.name, printable(doubt))
}

// assign gives the book its exercises. A class from the library keeps its own, unless others are named.
func (j *gradeJob) assign() (err error) {
	old := j.kept.found.Assignment
	switch {
	case old == nil:
	case j.setPath == "" && j.only == nil:
		return nil
	case j.setPath == "" && old.Set != nil:
		return errors.New("to change which exercises a saved class is graded on, give --exercises as well as --only")
	default:
		if err := j.refuseIf(grading.DoubtAbout(j.set, old)); err != nil {
			return err
		}
	}
	if old != nil && j.only == nil {
		j.book.Assignment, err = grading.Correct(old, j.set)
	} else {
		j.book.Assignment, err = grading.AssignmentOf(j.set, j.only)
	}
	return err
}

func (j *gradeJob) readSheet() (err error) {
	if j.sheetPath == "" {
		if j.column != "" || j.replace {
			return errors.New("--column and --replace need --sheet")
		}
		return nil
	}
	j.sheet, err = userfile.Read(j.sheetPath, func(r io.Reader) (*grading.Sheet, error) { return grading.ReadSheet(r, j.book.Students) })
	switch {
	case err != nil:
		return err
	case j.column != "":
		return j.sheet.Choose(j.column)
	case j.sheet.Choices() != nil:
		return fmt.Errorf("the sheet has several assignments, so name one with --column: %.2000s", printable(strings.Join(j.sheet.Choices(), "; ")))
	}
	return nil
}

func (j *gradeJob) run(command *cobra.Command, _ []string) error {
	ctx := command.Context()
	printLines(command, j.notes)
	if j.sheet != nil {
		j.book = j.book.WithFullNames(j.sheet.FullNames())
	}
	err := j.grade(command)
	saveErr := j.kept.save(ctx, j.book, err == nil)
	if err != nil {
		return errors.Join(fmt.Errorf("the grading was stopped, so nothing is printed: %w", err), saveErr)
	}
	if saveErr == nil {
		j.kept.report(command, j.book)
	}
	if err = j.print(command); err == nil && j.feedback != "" {
		err = j.writeFeedback(command)
	}
	if j.similar { // which does not depend on the marks
		return errors.Join(err, saveErr)
	}
	return errors.Join(err, saveErr, j.book.Unknown())
}

func (j *gradeJob) grade(command *cobra.Command) error {
	if j.isPractical() {
		return j.markAnswers(command)
	}
	ctx := command.Context()
	progress := newCounter(command.ErrOrStderr(), len(j.book.Ungraded()))
	defer progress.clear()
	var mu sync.Mutex
	j.kept.saveNowAndThen(ctx, j.book)
	grader := grading.Grader{Python: j.python, FindsLines: j.feedback != "" || j.kept.name != ""}
	return grader.Run(ctx, j.book, func(key string, r *gradebook.Result) {
		mu.Lock()
		defer mu.Unlock()
		j.book = j.book.WithResult(key, r)
		j.kept.saveNowAndThen(ctx, j.book)
		progress.add()
	})
}

func (j *gradeJob) print(command *cobra.Command) error {
	switch {
	case j.sheet != nil:
		return j.printSheet(command)
	case j.similar:
		pairs, err := grading.SimilarPairs(command.Context(), j.book)
		if err != nil {
			return err
		}
		return grading.PairTable(pairs).Write(command.OutOrStdout(), spreadsheet.Commas)
	}
	return j.book.Table().Write(command.OutOrStdout(), spreadsheet.Commas)
}

func (j *gradeJob) printSheet(command *cobra.Command) error {
	filled := j.sheet.Fill(j.book, j.replace)
	command.PrintErrf("Grades filled in under %q: %d.\n", filled.Column, filled.Count)
	if filled.Comments > 0 {
		command.PrintErrf("Comments filled in: %d.\n", filled.Comments)
	}
	printLines(command, filled.Remarks)
	if filled.Conflicts != nil {
		heading := "These grades were kept. To overwrite them, add --replace."
		if j.replace {
			heading = "These grades were replaced."
		}
		command.PrintErrln(heading + "\n  " + strings.Join(filled.Conflicts, "\n  "))
	}
	_, err := io.WriteString(command.OutOrStdout(), filled.Text)
	return err
}

func (j *gradeJob) writeFeedback(command *cobra.Command) error {
	if !j.wantsZip() {
		return grading.WriteFeedbackFolder(command.Context(), j.feedback, j.book)
	}
	printLines(command, grading.NotTakenBack(j.book))
	return userfile.Write(j.feedback, func(w io.Writer) error { return grading.WriteFeedbackZip(command.Context(), w, j.book) })
}

func printLines(command *cobra.Command, lines []string) {
	for _, line := range lines {
		command.PrintErrln(printable(line))
	}
}

// A counter shows progress on one line, if that goes to a terminal.
type counter struct {
	w           io.Writer
	done, total int
}

func newCounter(w io.Writer, total int) *counter {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &counter{w: w, total: total}
	}
	return &counter{w: io.Discard}
}

func (c *counter) add() {
	c.done++
	_, _ = fmt.Fprintf(c.w, "\rGraded %d of %d students", c.done, c.total) // progress is not worth failing for
}

func (c *counter) clear() {
	_, _ = fmt.Fprintf(c.w, "\r%50s\r", "")
}
