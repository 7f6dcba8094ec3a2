package lower

import (
	"os"
	"testing"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/lit"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

const library = `
@.str = private constant [2 x i8] c"x\00"
define hidden void @cpu_llvm_amdgcn_s_barrier() #0 {
  call void @cpu.site(i32 3), !tbaa !0
  ret void
}
define hidden zeroext i1 @cpu_llvm_amdgcn_is_shared(ptr %0) #0 {
  ret i1 false
}
define hidden ptr @cpu_ockl_dm_alloc(i64 %0) #0 {
  ret ptr @.str
}
declare void @cpu.site(i32)
attributes #0 = { nounwind }
!0 = !{}
`

func TestLowering(t *testing.T) {
	lit.Run(t, os.DirFS("testdata"), "*.ll", func(m *ir.Module, has func(string) bool) (string, error) {
		intrinsics, err := ir.Parse(library)
		if err == nil {
			err = Module(m, intrinsics, Options{WaveSize: 64, Inline: has("inline"), Sanitize: has("asan")})
		}
		return m.String(), err
	})
}
