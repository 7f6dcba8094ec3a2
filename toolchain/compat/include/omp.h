// nvcc finds the host compiler's omp.h, but the clang of some ROCm packages comes without one. This gives
// such a clang the thread, query and timer functions, which every OpenMP runtime has.
#if __has_include_next(<omp.h>)
#include_next <omp.h>
#elif !defined(RULES_HIP_OMP_H_)
#define RULES_HIP_OMP_H_

#ifdef __cplusplus
extern "C" {
#endif

int omp_get_dynamic(void);
int omp_get_level(void);
int omp_get_max_threads(void);
int omp_get_nested(void);
int omp_get_num_procs(void);
int omp_get_num_threads(void);
int omp_get_thread_limit(void);
int omp_get_thread_num(void);
double omp_get_wtick(void);
double omp_get_wtime(void);
int omp_in_parallel(void);
void omp_set_dynamic(int enabled);
void omp_set_nested(int enabled);
void omp_set_num_threads(int count);

#ifdef __cplusplus
}
#endif

#endif
