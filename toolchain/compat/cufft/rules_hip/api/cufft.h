#ifndef RULES_HIP_API_CUFFT_H_
#define RULES_HIP_API_CUFFT_H_

#endif
