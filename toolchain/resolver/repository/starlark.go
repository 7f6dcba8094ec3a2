package repository

import (
	"fmt"
	"strings"
)

// call is a rule's instantiation in a BUILD file.
type call struct {
	rule       string
	attributes []attribute
}

// attribute's value is Starlark. An attribute with none is left out.
type attribute struct{ name, value string }

func (c *call) set(name, value string) *call {
	c.attributes = append(c.attributes, attribute{name, value})
	return c
}

func newCall(rule, name string) *call { return (&call{rule: rule}).set("name", quote(name)) }

func (c *call) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s(\n", c.rule)
	for _, attribute := range c.attributes {
		if attribute.value != "" {
			fmt.Fprintf(&text, "    %s = %s,\n", attribute.name, attribute.value)
		}
	}
	text.WriteString(")\n")
	return text.String()
}

// escapes leaves every other byte as it is: Bazel reads no \u or \x escape, so strconv.Quote will not do.
var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

// quote gives nothing for an empty string.
func quote(text string) string {
	if text == "" {
		return ""
	}
	return `"` + escapes.Replace(text) + `"`
}

func list(items []string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = quote(item)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// glob matches files by path and, for a path that is a folder, everything under it. The BUILD file globs
// rather than lists, so that Bazel itself notices a file that is added to a mirrored folder.
func glob(paths []string, exclude ...string) string {
	if len(paths) == 0 {
		return ""
	}
	return fmt.Sprintf("glob(%s, exclude = %s, allow_empty = True)", list(paths), list(exclude))
}
