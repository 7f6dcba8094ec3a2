package dialect

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
)

// nvcc 13.0 accepts each of these.
var launches = map[string]string{
	"k << <g, b >> > (x);":                "k <<< g, b  >>> (x);",
	"k<<<g, b>>\t>(x);":                   "k<<<g, b\t>>>(x);",
	"k<</*a*/<g, b>>/*b*/>();":            "k<<</*a*/g, b/*b*/>>>();",
	"#define ON(g, b) << <g, b>> >\r\n":   "#define ON(g, b) <<< g, b >>>\r\n",
	"k << <A<B<int>>::v, n >> 1 >> > ();": "k <<< A<B<int>>::v, n >> 1  >>> ();",
	"k << <g, A<B<int>>> >();":            "k <<< g, A<B<int> >>>();",
	"f(1'000); /* \xe9' */ k<< <g>>>();":  "f(1'000); /* \xe9' */ k<<< g>>>();",
	`f('"', R"(")"); k<< <g>>>();`:        `f('"', R"(")"); k<<< g>>>();`,
	"#if 0\nit's\n#endif\nk<< <g>>>();":   "#if 0\nit's\n#endif\nk<<< g>>>();",
}

var others = []string{
	"k<<<g, b>>>(x); A<B<C<int>> > a;",
	"friend O& operator<< <T>(O&, A<B<C<T>> >);",
	"friend O& operator << <>(O&, T);",
	"a << /* 1 */ b /* 2 */ < c",
	`puts("\" k << <g, b >> > ()");`,
	"// k \\\n << <g, b >> > ();",
	"/* k\n << <g, b >> > (); */",
	`u8R"x()" k << <g, b >> > ())x"`,
	"/* k << <g, b >> > ();",
	`R"( k << <g, b >> >`,
}

func TestJoinChevrons(t *testing.T) {
	for split, want := range launches {
		assert.Equal(t, want, string(joined([]byte(split))))
	}
	for _, text := range others {
		assert.Equal(t, text, string(joined([]byte(text))))
	}
}

func FuzzJoinChevrons(f *testing.F) {
	for split := range launches {
		f.Add([]byte(split))
	}
	f.Fuzz(func(t *testing.T, src []byte) {
		result := joined(src)
		assert.Equal(t, bytes.Count(src, []byte("\n")), bytes.Count(result, []byte("\n")))
	})
}
