#ifndef RULES_HIP_API_CURAND_H_
#define RULES_HIP_API_CURAND_H_

#endif
