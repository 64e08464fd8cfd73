"""Work for many machines, over any `concurrent.futures` executor.

`many` and `batch` hand out whole positions in `chunks`. `split`, `driver` and `tree` divide one
position into `slices`. Both go through a `pool`, and may keep a `journal`.
"""
