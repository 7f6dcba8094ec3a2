package main

import (
	"fmt"
	"strings"
)

// legacyRoutines are those of cublas.h: the precisions, the result, the name, and the parameters. In a name, ? is the
// precision's letter in upper case, ! in lower case, and % that of its real part in upper case. T is the element's
// type, and R its real part's.
const legacyRoutines = `
SD   T    ?dot    n, const T* x, incx, const T* y, incy
CZ   T    ?dotu   n, const T* x, incx, const T* y, incy
CZ   T    ?dotc   n, const T* x, incx, const T* y, incy
SD   R    ?nrm2   n, const T* x, incx
CZ   R    %!nrm2  n, const T* x, incx
SD   R    ?asum   n, const T* x, incx
CZ   R    %!asum  n, const T* x, incx
SDCZ int  I!amax  n, const T* x, incx
SDCZ int  I!amin  n, const T* x, incx
SDCZ void ?axpy   n, T alpha, const T* x, incx, T* y, incy
SDCZ void ?scal   n, T alpha, T* x, incx
C    void Csscal  n, R alpha, T* x, incx
Z    void Zdscal  n, R alpha, T* x, incx
SDCZ void ?copy   n, const T* x, incx, T* y, incy
SDCZ void ?swap   n, T* x, incx, T* y, incy
SDCZ void ?rot    n, T* x, incx, T* y, incy, R c, T s
C    void Csrot   n, T* x, incx, T* y, incy, R c, R s
Z    void Zdrot   n, T* x, incx, T* y, incy, R c, R s
SD   void ?rotg   T* a, T* b, R* c, T* s
CZ   void ?rotg   T* a, T b, R* c, T* s
SD   void ?rotm   n, T* x, incx, T* y, incy, const T* flags
SD   void ?rotmg  T* d1, T* d2, T* x1, const T* y1, T* flags
SDCZ void ?gemv   op, m, n, T alpha, const T* a, lda, const T* x, incx, T beta, T* y, incy
SDCZ void ?gbmv   op, m, n, kl, ku, T alpha, const T* a, lda, const T* x, incx, T beta, T* y, incy
SDCZ void ?trmv   fill, op, diagonal, n, const T* a, lda, T* x, incx
SDCZ void ?trsv   fill, op, diagonal, n, const T* a, lda, T* x, incx
SDCZ void ?tbmv   fill, op, diagonal, n, k, const T* a, lda, T* x, incx
SDCZ void ?tbsv   fill, op, diagonal, n, k, const T* a, lda, T* x, incx
SDCZ void ?tpmv   fill, op, diagonal, n, const T* a, T* x, incx
SDCZ void ?tpsv   fill, op, diagonal, n, const T* a, T* x, incx
SD   void ?symv   fill, n, T alpha, const T* a, lda, const T* x, incx, T beta, T* y, incy
CZ   void ?hemv   fill, n, T alpha, const T* a, lda, const T* x, incx, T beta, T* y, incy
SD   void ?sbmv   fill, n, k, T alpha, const T* a, lda, const T* x, incx, T beta, T* y, incy
CZ   void ?hbmv   fill, n, k, T alpha, const T* a, lda, const T* x, incx, T beta, T* y, incy
SD   void ?spmv   fill, n, T alpha, const T* a, const T* x, incx, T beta, T* y, incy
CZ   void ?hpmv   fill, n, T alpha, const T* a, const T* x, incx, T beta, T* y, incy
SD   void ?ger    m, n, T alpha, const T* x, incx, const T* y, incy, T* a, lda
CZ   void ?geru   m, n, T alpha, const T* x, incx, const T* y, incy, T* a, lda
CZ   void ?gerc   m, n, T alpha, const T* x, incx, const T* y, incy, T* a, lda
SD   void ?syr    fill, n, R alpha, const T* x, incx, T* a, lda
CZ   void ?her    fill, n, R alpha, const T* x, incx, T* a, lda
SD   void ?spr    fill, n, R alpha, const T* x, incx, T* a
CZ   void ?hpr    fill, n, R alpha, const T* x, incx, T* a
SD   void ?syr2   fill, n, T alpha, const T* x, incx, const T* y, incy, T* a, lda
CZ   void ?her2   fill, n, T alpha, const T* x, incx, const T* y, incy, T* a, lda
SD   void ?spr2   fill, n, T alpha, const T* x, incx, const T* y, incy, T* a
CZ   void ?hpr2   fill, n, T alpha, const T* x, incx, const T* y, incy, T* a
SDCZ void ?gemm   op, op_b, m, n, k, T alpha, const T* a, lda, const T* b, ldb, T beta, T* c, ldc
SDCZ void ?syrk   fill, op, n, k, T alpha, const T* a, lda, T beta, T* c, ldc
CZ   void ?herk   fill, op, n, k, R alpha, const T* a, lda, R beta, T* c, ldc
SDCZ void ?syr2k  fill, op, n, k, T alpha, const T* a, lda, const T* b, ldb, T beta, T* c, ldc
CZ   void ?her2k  fill, op, n, k, T alpha, const T* a, lda, const T* b, ldb, R beta, T* c, ldc
SDCZ void ?symm   side, fill, m, n, T alpha, const T* a, lda, const T* b, ldb, T beta, T* c, ldc
CZ   void ?hemm   side, fill, m, n, T alpha, const T* a, lda, const T* b, ldb, T beta, T* c, ldc
SDCZ void ?trsm   side, fill, op, diagonal, m, n, T alpha, const T* a, lda, T* b, ldb
SDCZ void ?trmm   side, fill, op, diagonal, m, n, T alpha, const T* a, lda, T* b, ldb
`

// The parameters that are letters, and what reads each. Any other without a type is an int.
var legacyLetters = map[string]string{"op": "Op", "op_b": "Op", "fill": "Fill", "diagonal": "Diagonal", "side": "Side"}

var legacyPrecisions = map[rune]struct{ element, real, realLetter string }{
	'S': {"float", "float", "S"}, 'D': {"double", "double", "D"}, 'C': {"cuComplex", "float", "S"}, 'Z': {"cuDoubleComplex", "double", "D"},
}

// renderLegacyBLAS defines each routine by its twin with a handle.
func renderLegacyBLAS() string {
	var out strings.Builder
	for line := range strings.Lines(strings.TrimSpace(legacyRoutines)) {
		words := strings.Fields(line)
		for _, letter := range words[0] {
			p := legacyPrecisions[letter]
			name := strings.NewReplacer("?", string(letter), "!", strings.ToLower(string(letter)), "%", p.realLetter).Replace(words[2])
			types := strings.NewReplacer("T", p.element, "R", p.real)
			out.WriteString(legacyRoutine(types.Replace(words[1]), "cublas"+name, types.Replace(strings.Join(words[3:], " "))))
		}
	}
	return out.String()
}

func legacyRoutine(result, name, parameters string) string {
	var formal, actual []string
	for parameter := range strings.SplitSeq(parameters, ", ") {
		argument := parameter[strings.LastIndex(parameter, " ")+1:]
		switch {
		case legacyLetters[parameter] != "":
			parameter, argument = "char "+parameter, "rulesHipLegacy"+legacyLetters[parameter]+"("+parameter+")"
		case argument == parameter:
			parameter = "int " + parameter
		case !strings.Contains(parameter, "*"):
			argument = "&" + argument
		}
		formal, actual = append(formal, parameter), append(actual, argument)
	}
	// With a handle, this product has a matrix of its own for the result.
	if strings.HasSuffix(name, "trmm") {
		actual = append(actual, "b", "ldb")
	}
	before, after := "", ""
	if result != "void" {
		before, after = "  "+result+" result;\n  memset(&result, 0, sizeof result);\n", "  return result;\n"
		actual = append(actual, "&result")
	}
	return fmt.Sprintf("#undef %s\nstatic inline %s %[1]s(%[3]s) {\n%s  rulesHipLegacyKeep(%[1]s_v2(rulesHipLegacyHandle(), %[5]s));\n%s}\n",
		name, result, strings.Join(formal, ", "), before, strings.Join(actual, ", "), after)
}
