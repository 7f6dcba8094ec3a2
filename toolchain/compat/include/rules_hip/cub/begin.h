// Brackets the inclusion of hipCUB's headers, with end.h. What depends on the size of a warp gets another
// name, and hipCUB goes on using it by that name. Hiding it would not do: after `using namespace cub`,
// hipCUB's declaration and ours would be ambiguous.
#include <rules_hip/native_begin.h>
#define WarpReduce Wave_WarpReduce
#define WarpScan Wave_WarpScan
#define WarpLoad Wave_WarpLoad
#define WarpStore Wave_WarpStore
#define WarpExchange Wave_WarpExchange
#define WarpMergeSort Wave_WarpMergeSort
#define BlockLoad Wave_BlockLoad
#define BlockStore Wave_BlockStore
#define BlockExchange Wave_BlockExchange
#define LoadDirectWarpStriped Wave_LoadDirectWarpStriped
#define StoreDirectWarpStriped Wave_StoreDirectWarpStriped
#define LaneId Wave_LaneId
#define WarpId Wave_WarpId
#define WarpMask Wave_WarpMask
#define LaneMaskLt Wave_LaneMaskLt
#define LaneMaskLe Wave_LaneMaskLe
#define LaneMaskGt Wave_LaneMaskGt
#define LaneMaskGe Wave_LaneMaskGe
#define ShuffleUp Wave_ShuffleUp
#define ShuffleDown Wave_ShuffleDown
#define WARP_ANY Wave_WARP_ANY
#define WARP_ALL Wave_WARP_ALL
#define WARP_BALLOT Wave_WARP_BALLOT
