package plan

import (
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/toolchain/clex"
	"github.com/rules-hip/rules_hip/toolchain/lists"
)

var (
	saysRight = regexp.MustCompile(`(?i)\b(pass(ed)?|success(ful(ly)?)?|succeeded|correct|ok|match(es|ed)?|verified|valid|equal)\b`)
	saysWrong = regexp.MustCompile(`(?i)\b(fail\w*|incorrect|wrong|mismatch\w*|invalid|bad|errors?|differ\w*|not (ok|correct|equal|match\w*|valid|verified))\b`)
	// saysFailed matches what every hip_test fails on unasked.
	saysFailed = regexp.MustCompile(`\bFAIL(ED|URE)?\b`)
	// verdictWords are in every literal that saysRight matches, and are quicker to look for.
	verdictWords = []string{"pass", "succe", "correct", "ok", "match", "verified", "valid", "equal"}
	formatted    = regexp.MustCompile(`%[-+ #\d.*hlzjtL]*[a-zA-Z]|\n|\t`)
)

// maxBetween is how many tokens may lie between the two verdicts of one choice.
const maxBetween = 40

// ForbiddenOutput returns the pattern of what a program prints when it finds its own result wrong, or "". That is
// the other arm of a choice whose one arm says that all is well. Such a program often exits with 0 either way.
func ForbiddenOutput(files fs.FS, sources []*tree.File) string {
	var patterns []string
	for _, f := range sources {
		// One that cannot be read is reported already.
		text, _ := fs.ReadFile(files, f.Path)
		patterns = lists.AppendNew(patterns, wrongVerdicts(text)...)
	}
	slices.Sort(patterns)
	return strings.Join(patterns, "|")
}

func wrongVerdicts(text []byte) (patterns []string) {
	source := clex.New(text)
	previous, between, isChoice := "", 0, false
	for token := range source.Tokens() {
		spelling := source.Spelling(token)
		if spelling[0] != '"' {
			between++
			isChoice = isChoice || between == 1 && source.Is(token, ":") || source.Is(token, "else")
			continue
		}
		literal, _ := strconv.Unquote(string(spelling))
		for _, pair := range [...][2]string{{previous, literal}, {literal, previous}} {
			if isChoice && between <= maxBetween && isRight(pair[0]) && saysWrong.MatchString(pair[1]) && !saysFailed.MatchString(pair[1]) {
				patterns = lists.AppendNew(patterns, patternOf(pair[1], pair[0])...)
			}
		}
		previous, between, isChoice = literal, 0, false
	}
	return patterns
}

func isRight(literal string) bool {
	lower := strings.ToLower(literal)
	return slices.ContainsFunc(verdictWords, func(word string) bool { return strings.Contains(lower, word) }) &&
		saysRight.MatchString(literal) && !saysWrong.MatchString(literal)
}

// patternOf returns the pattern of the piece of a format that has the verdict. A lone word must end its line, or it
// would match in a heading such as "error rate".
func patternOf(wrong, right string) []string {
	for _, piece := range formatted.Split(wrong, -1) {
		if piece = strings.TrimSpace(piece); saysWrong.MatchString(piece) && !strings.Contains(right, piece) {
			if strings.Contains(piece, " ") || formatted.MatchString(strings.TrimSpace(wrong)) {
				return []string{regexp.QuoteMeta(piece)}
			}
			return []string{`(^|\W)` + regexp.QuoteMeta(piece) + `\W*$`}
		}
	}
	return nil
}
