// Synthetic: the kernel that the simulator run beside this file stands for. It was never compiled.
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t TILE = 4096, TILES = 32;

__aicore__ inline void AddTiles(GlobalTensor<float> x, GlobalTensor<float> z, LocalTensor<float> ub)
{
    for (uint32_t i = 0; i < TILES; i++) {
        DataCopy(ub, x[i * TILE], TILE);
        PipeBarrier<PIPE_ALL>();
        Add(ub, ub, ub, TILE);
        PipeBarrier<PIPE_ALL>();
        DataCopy(z[i * TILE], ub, TILE);
        PipeBarrier<PIPE_ALL>();
    }
}

extern "C" __global__ __aicore__ void add_custom(GM_ADDR x, GM_ADDR z)
{
    TPipe pipe;
    TBuf<> buffer;
    pipe.InitBuffer(buffer, TILE * sizeof(float));
    GlobalTensor<float> in, out;
    in.SetGlobalBuffer((__gm__ float *)x + GetBlockIdx() * TILES * TILE);
    out.SetGlobalBuffer((__gm__ float *)z + GetBlockIdx() * TILES * TILE);
    AddTiles(in, out, buffer.Get<float>());
}
