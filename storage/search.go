package storage

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Search is what a user has typed to find items. The zero Search finds them all.
type Search struct {
	terms  []term
	phrase string // all of it, for finding the best matches
}

// A term is given an item and all its text, folded.
type term func(item Item, text string) bool

// ParseSearch reads a search. An item must match each part of it, whatever the case and accents:
//
//   - a word, anywhere in its text. A number of up to three digits must stand alone, so 3 does not find 30.
//   - a "phrase in quotation marks".
//   - a setting, such as TR=2 or TR = 2. That also finds a sweep through 2, but not TR=25.
//   - a date, such as 25 Dec, December 2026, 2026-12-25, today or yesterday.
//   - a tag, such as #homework.
func ParseSearch(query string) Search {
	rest := strings.TrimSpace(typedQuotes.Replace(fold(query)))
	s := Search{phrase: strings.Join(strings.Fields(strings.ReplaceAll(rest, `"`, " ")), " ")}
	for rest != "" {
		for _, form := range searchForms {
			if parts := form.pattern.FindStringSubmatch(rest); parts != nil {
				s.terms = append(s.terms, form.term(parts))
				rest = strings.TrimSpace(rest[len(parts[0]):])
				break
			}
		}
	}
	return s
}

// Matches reports whether an item has everything that the search asks for.
func (s Search) Matches(i Item) bool {
	if len(s.terms) == 0 {
		return true
	}
	text := fold(strings.Join([]string{i.Name, i.Summary, i.Details, i.Notes, i.Tags, i.People, i.Created.Local().Format(time.DateOnly)}, "\n"))
	return !slices.ContainsFunc(s.terms, func(matches term) bool { return !matches(i, text) })
}

// Names reports whether the whole search is in the item's name or tags, which makes it one of the best matches.
func (s Search) Names(i Item) bool {
	return s.phrase != "" && hasPhrase(fold(i.Name+"\n"+i.Tags), s.phrase)
}

var typedQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`)

// fold takes away case and accents, and makes every kind of space a plain one.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= 0x300 && r <= 0x36f: // an accent on a Latin, Greek or Cyrillic letter
			return -1
		case r != '\n' && unicode.IsSpace(r):
			return ' '
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}

const (
	dayPattern   = `(?P<day>\d\d?)(?:st|nd|rd|th|\.)?`
	monthPattern = `(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?`
	yearPattern  = `(?:,? +(?P<year>\d{4}))?`
	endOfTerm    = `(?:,?\s+|,?$)`
)

// searchForms are tried in order at each place in a search. The last matches anything.
var searchForms = []searchForm{
	{regexp.MustCompile(`^"([^"]*)"?`), phraseTerm},
	{regexp.MustCompile(`^([^\s="]+) *= *([^\s"]*[^\s",])` + endOfTerm), settingTerm},
	{regexp.MustCompile(`^#(\S+)`), tagTerm},
	{regexp.MustCompile(`^(today|yesterday)` + endOfTerm), recentTerm},
	dateForm(dayPattern + ` +` + monthPattern + yearPattern),
	dateForm(monthPattern + `(?: +` + dayPattern + `)?` + yearPattern),
	{regexp.MustCompile(`^([^\s"]+)`), wordTerm},
}

type searchForm struct {
	pattern *regexp.Regexp
	term    func(parts []string) term
}

func wordTerm(parts []string) term {
	const longestWhole = 3 // a longer number may be the start of a seed
	word := parts[1]
	if _, err := strconv.Atoi(word); err == nil && len(word) <= longestWhole {
		return phraseTerm(parts)
	}
	return func(_ Item, text string) bool { return strings.Contains(text, word) }
}

func phraseTerm(parts []string) term {
	phrase := strings.Join(strings.Fields(parts[1]), " ")
	return func(_ Item, text string) bool { return hasPhrase(text, phrase) }
}

// hasPhrase does not let a phrase begin or end in the middle of a number.
func hasPhrase(text, phrase string) bool {
	isDigit := func(s string, i int) bool { return i >= 0 && i < len(s) && s[i] >= '0' && s[i] <= '9' }
	goesOn := func(i, step int) bool { return isDigit(text, i) || isDigit(text, i+step) && text[i] == '.' }
	for from := 0; ; {
		i := strings.Index(text[from:], phrase)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(phrase)
		splitsNumber := isDigit(phrase, 0) && goesOn(start-1, -1) || isDigit(phrase, len(phrase)-1) && goesOn(end, 1)
		if !splitsNumber {
			return true
		}
		from = start + 1
	}
}

func settingTerm(parts []string) term {
	name, wanted := parts[1]+"=", parts[2]
	number, notANumber := strconv.ParseFloat(strings.Replace(wanted, ",", ".", 1), 64)
	isExact := notANumber != nil || name == "seed=" // a seed has more digits than a float
	isWanted := func(value string) bool {
		found, err := strconv.ParseFloat(value, 64)
		return value == wanted || !isExact && err == nil && found == number
	}
	return func(_ Item, text string) bool {
		for word := range strings.FieldsSeq(strings.ReplaceAll(text, " = ", "=")) {
			values, ok := strings.CutPrefix(strings.Trim(word, "(),."), name)
			if ok && (values == wanted || slices.ContainsFunc(strings.Split(values, "|"), isWanted)) {
				return true
			}
		}
		return false
	}
}

func tagTerm(parts []string) term {
	return func(i Item, text string) bool {
		isWanted := func(tag string) bool {
			return strings.ReplaceAll(fold(tag), " ", "") == parts[1] || strings.HasPrefix(fold(tag), parts[1]+" ")
		}
		return slices.ContainsFunc(i.TagList(), isWanted) || hasPhrase(text, parts[0])
	}
}

func recentTerm(parts []string) term {
	day := time.Now()
	if parts[1] == "yesterday" {
		day = day.AddDate(0, 0, -1)
	}
	return func(i Item, text string) bool {
		return i.Created.Local().Format(time.DateOnly) == day.Format(time.DateOnly) || strings.Contains(text, parts[1])
	}
}

// dateForm also finds the date as words of the item's text, since "may" and "march" have other meanings.
func dateForm(pattern string) searchForm {
	compiled := regexp.MustCompile(`^` + pattern + endOfTerm)
	return searchForm{compiled, func(parts []string) term {
		part := func(name string) string { return parts[compiled.SubexpIndex(name)] }
		day, _ := strconv.Atoi(part("day"))
		year, _ := strconv.Atoi(part("year"))
		month, words := part("month")[:3], strings.TrimSpace(parts[0])
		return func(i Item, text string) bool {
			at := i.Created.Local()
			isThen := strings.EqualFold(at.Format("Jan"), month) && (part("day") == "" || day == at.Day()) && (year == 0 || year == at.Year())
			return isThen || hasPhrase(text, words)
		}
	}}
}
