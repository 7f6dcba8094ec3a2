package docs

import (
	"regexp"
	"strings"
)

// Step is a command of a console snippet, with the lines of its output that the page shows.
type Step struct {
	Command string
	Shown   []string
}

// Steps reads a console snippet, in which each command follows "$ ".
func (s Snippet) Steps() (steps []Step) {
	for line := range strings.Lines(s.Text) {
		if command, found := strings.CutPrefix(line, "$ "); found {
			steps = append(steps, Step{Command: strings.TrimSpace(command)})
		} else if len(steps) > 0 {
			last := &steps[len(steps)-1]
			last.Shown = append(last.Shown, line)
		}
	}
	return steps
}

var varying = regexp.MustCompile(`0x[0-9a-f]+|\d+\.\d+s\b|\(cached\)`)

// plain drops what differs between runs: addresses, times, what a cache held, and the width of columns.
func plain(text string) string {
	return strings.Join(strings.Fields(varying.ReplaceAllString(text, "")), " ")
}

// Missing returns the first shown text that the output lacks at its place, or "". The output may have more between
// any two lines, and where a line has "...".
func (s Step) Missing(output string) string {
	output = plain(output)
	for _, line := range s.Shown {
		for part := range strings.SplitSeq(line, "...") {
			var found bool
			if _, output, found = strings.Cut(output, plain(part)); !found {
				return strings.TrimSpace(part)
			}
		}
	}
	return ""
}
