"""torch's tensors in and out. torch is never imported here: a caller who has a tensor has imported it already."""

import sys
from typing import Any

import numpy as np

from .. import _values
from .._values import Array


def is_tensor(value: Any) -> bool:
    return _values.is_a(value, "torch", "Tensor")


def to_array(tensor: Any) -> Array:
    """The tensor's numbers, without a copy where NumPy can read them as they lie."""
    torch = sys.modules["torch"]
    tensor = tensor.detach()
    if tensor.is_floating_point() and tensor.dtype not in (torch.float16, torch.float32, torch.float64):
        tensor = tensor.float()
    array: Array = tensor.numpy(force=True)
    return array


def first_tensor(value: Any) -> Any:
    """The value if it is a tensor, or its first item if that is one, or else None."""
    first = value[0] if isinstance(value, list | tuple) and value else value
    return first if is_tensor(first) else None


def like(given: Any, results: Any, *, keeps_type: bool = False) -> Any:
    """The results; as tensors on the same device, if a tensor or a list of tensors was given.

    With `keeps_type` they have that tensor's type too, if it holds floats.
    """
    tensor = first_tensor(given)
    if tensor is None:
        return results
    return _on_device(results, tensor.device, tensor.dtype if keeps_type and tensor.is_floating_point() else None)


def _on_device(result: Any, device: Any, dtype: Any) -> Any:
    if isinstance(result, list | tuple):
        return type(result)(_on_device(part, device, dtype) for part in result)
    if _values.is_sparse(result):
        return result
    array = np.asarray(result)
    # Apple's processors have no doubles.
    if device.type == "mps" and array.dtype == np.float64:
        array = array.astype(np.float32)
    return sys.modules["torch"].from_numpy(array).to(device, dtype)
