"""Edge betweenness, for pruning."""

import numpy as np

from libc.stdint cimport int32_t, int64_t


def add_betweenness(
    const int64_t[::1] indptr, const int64_t[::1] neighbours, const int64_t[::1] edge_ids,
    int64_t first, int64_t stop, int depth, double[::1] betweenness,
):
    """Add each edge's share of the shortest paths that start at nodes ``first:stop``.

    This is Brandes's algorithm on an unweighted graph, for paths of at most `depth` edges.
    """
    n_nodes = indptr.shape[0] - 1
    # Zeros cost nothing until they are touched, so a distance is stored plus 1.
    cdef int32_t[::1] distance = np.zeros(n_nodes, dtype=np.int32)
    cdef int64_t[::1] queue = np.empty(n_nodes, dtype=np.int64)
    cdef double[::1] n_paths = np.zeros(n_nodes), onward = np.zeros(n_nodes)
    cdef int64_t source, head, tail, node, other, i
    cdef double share
    with nogil:
        for source in range(first, stop):
            queue[0], distance[source], n_paths[source] = source, 1, 1
            head, tail = 0, 1
            while head < tail and distance[queue[head]] <= depth:
                node = queue[head]
                head += 1
                for i in range(indptr[node], indptr[node + 1]):
                    other = neighbours[i]
                    if not distance[other]:
                        distance[other], queue[tail] = distance[node] + 1, other
                        tail += 1
                    if distance[other] == distance[node] + 1:
                        n_paths[other] += n_paths[node]
            while head:
                head -= 1
                node = queue[head]
                for i in range(indptr[node], indptr[node + 1]):
                    other = neighbours[i]
                    if distance[other] == distance[node] + 1:
                        share = n_paths[node] / n_paths[other] * (1 + onward[other])
                        betweenness[edge_ids[i]] += share
                        onward[node] += share
            for i in range(tail):
                distance[queue[i]], n_paths[queue[i]], onward[queue[i]] = 0, 0, 0
