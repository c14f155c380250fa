"""The paper's recurrent network (Eq. 7 and 8)."""

import torch
from torch import Tensor, nn


class GRU(nn.Module):
    """The reset gate acts before the matrix product, where `torch.nn.GRU`'s acts after it.

    Rows of the weights are the update gate's, the reset gate's, then the candidate's, as in ONNX.
    """

    def __init__(self, inputs: int, size: int) -> None:
        super().__init__()
        self.size = size
        self.from_input = nn.Linear(inputs, 3 * size)
        self.from_state = nn.Parameter(torch.empty(3 * size, size))
        self.to_output = nn.Linear(size, size, bias=False)
        for weights in (self.from_input.weight, self.from_state, self.to_output.weight):
            for matrix in torch.split(weights.detach(), size):
                nn.init.xavier_uniform_(matrix)
        nn.init.zeros_(self.from_input.bias)

    def forward(self, inputs: Tensor) -> Tensor:
        """The state after each input. Padding comes last, so it changes no real state."""
        if torch.onnx.is_in_onnx_export():
            return self._as_onnx(inputs)
        sizes = [2 * self.size, self.size]
        gate_terms, candidate_terms = self.from_input(inputs.transpose(0, 1)).split(sizes, dim=2)
        gate_weights, candidate_weights = torch.split(self.from_state.T, sizes, dim=1)
        state = inputs.new_zeros(len(inputs), self.size)
        states = []
        for gate_term, candidate_term in zip(gate_terms, candidate_terms, strict=True):
            update, reset = torch.addmm(gate_term, state, gate_weights).sigmoid().chunk(2, dim=1)
            candidate = torch.addmm(candidate_term, reset * state, candidate_weights).tanh()
            state = torch.lerp(candidate, state, update)
            states.append(state)
        return torch.stack(states, dim=1)

    def outputs(self, states: Tensor) -> Tensor:
        return torch.softmax(self.to_output(states), dim=-1)

    def _as_onnx(self, inputs: Tensor) -> Tensor:
        bias = torch.cat([self.from_input.bias, torch.zeros(3 * self.size)])
        states = torch.onnx.ops.symbolic(
            "GRU",
            [
                inputs.transpose(0, 1),
                self.from_input.weight[None],
                self.from_state[None],
                bias[None],
            ],
            {"hidden_size": self.size, "linear_before_reset": 0},
            dtype=inputs.dtype,
            shape=(inputs.shape[1], 1, inputs.shape[0], self.size),
        )
        return states[:, 0].transpose(0, 1)
