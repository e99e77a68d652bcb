"""The program that the synthetic trace beside it pretends to be of. It was never run."""

import torch
import torch_npu
from my_kernels import rmsnorm, rope
from torch import nn


class Layer(nn.Module):
    def __init__(self, hidden=1024):
        super().__init__()
        self.norm = nn.Parameter(torch.ones(hidden))
        self.qkv = nn.Linear(hidden, 3 * hidden, bias=False)
        self.out = nn.Linear(hidden, hidden, bias=False)
        self.up = nn.Linear(hidden, 8 * hidden, bias=False)
        self.down = nn.Linear(4 * hidden, hidden, bias=False)

    def forward(self, x, positions):
        qkv = self.qkv(rmsnorm(x, self.norm))
        q, k, v = rope(qkv, positions)
        heads = torch_npu.npu_fusion_attention(q, k, v, 8, "BNSD")[0]
        x = x + self.out(heads.view_as(x))
        up = self.up(rmsnorm(x, self.norm))
        return x + self.down(torch_npu.npu_swiglu(up))


class Model(nn.Module):
    def __init__(self, hidden=1024, words=32001):
        super().__init__()
        self.layers = nn.ModuleList([Layer(hidden), Layer(hidden)])
        self.head = nn.Linear(hidden, words, bias=False)

    def forward(self, x, mask):
        positions = mask.long().cumsum(-1)
        for layer in self.layers:
            x = layer(x, positions)
        logits = self.head(x)
        return logits.float().log_softmax(-1)


def train_step(model, optimizer, x, mask, labels):
    nn.functional.nll_loss(model(x, mask), labels).backward()
    optimizer.step()
    optimizer.zero_grad()
