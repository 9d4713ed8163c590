#include "math/kernels.h"

extern const AsKernels as_kernels_baseline, as_kernels_avx2, as_kernels_avx512;

AsQuantizedMatrix as_quantized_matrix_new(AsArena *arena, size_t max_row_count,
                                          size_t max_column_count) {
  return (AsQuantizedMatrix){
      .pairs = AS_NEW(arena, uint32_t, ((max_row_count + 1) / 2 * (max_column_count + AS_LANES))),
      .scales = AS_NEW(arena, float,
                       max_row_count > max_column_count ? max_row_count : max_column_count)};
}

size_t as_list_kernel_sets(const AsKernels *sets[AS_MAX_KERNEL_SETS]) {
  size_t count = 0;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vnni"))
    sets[count++] = &as_kernels_avx512;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    sets[count++] = &as_kernels_avx2;
#endif
  sets[count++] = &as_kernels_baseline;
  return count;
}

const AsKernels *as_get_kernels(void) {
  const AsKernels *sets[AS_MAX_KERNEL_SETS];
  as_list_kernel_sets(sets);
  return sets[0];
}
