"""The scorer's layers over the gaps. `Network` describes the arrays."""

import numpy as np

include "arithmetic.pxi"


def gap_layers(
    const float[:, :] gaps, const float[:, ::1] scales, float most_deviations,
    const float[::1] summary, const float[:, ::1] first, const float[:, ::1] second,
    const float[::1] output,
):
    """Each gap's score, and what that weighs: its last values, its inputs, and the summary."""
    cdef Py_ssize_t n = gaps.shape[0], n_features = gaps.shape[1], n_summary = summary.shape[0]
    cdef Py_ssize_t n_hidden = first.shape[1], n_last = second.shape[1], u, k
    if (first.shape[0], second.shape[0], scales.shape[1], output.shape[0]) != (
        n_features + n_summary, 3 * n_hidden + 1, n_features, n_last + n_features + n_summary
    ):
        raise ValueError("The network's layers do not fit its features")
    result = np.empty(n, dtype=np.float32), np.empty((n, output.shape[0]), dtype=np.float32)
    cdef float[::1] scores = result[0]
    cdef float[:, ::1] values = result[1]
    # With a row of zeros at each end, a gap's values and its neighbours' are always one vector.
    cdef float[:, ::1] hidden = np.empty((n + 3, n_hidden), dtype=np.float32)
    cdef float* bias = &hidden[n + 2, 0]
    cdef float* inputs
    with nogil:
        clear(&hidden[0, 0], n_hidden)
        clear(&hidden[n + 1, 0], 2 * n_hidden)
        add_product(bias, &summary[0], &first[n_features, 0], n_summary, n_hidden)
        for u in range(n):
            inputs = &values[u, n_last]
            for k in range(n_features):
                inputs[k] = (gaps[u, k] - scales[0, k]) / scales[1, k]
                inputs[k] = min(max(inputs[k], -most_deviations), most_deviations)
            memcpy(inputs + n_features, &summary[0], n_summary * sizeof(float))
            rectified(&hidden[u + 1, 0], bias, inputs, first, n_features)
        for u in range(n):
            rectified(&values[u, 0], &second[3 * n_hidden, 0], &hidden[u, 0], second, 3 * n_hidden)
            scores[u] = dot(&values[u, 0], &output[0], output.shape[0])
    return result


cdef void rectified(
    float* outputs, const float* bias, const float* inputs, const float[:, ::1] weights,
    Py_ssize_t n_inputs,
) noexcept nogil:
    cdef Py_ssize_t k
    memcpy(outputs, bias, weights.shape[1] * sizeof(float))
    add_product(outputs, inputs, &weights[0, 0], n_inputs, weights.shape[1])
    for k in range(weights.shape[1]):
        outputs[k] = max(outputs[k], <float> 0)
