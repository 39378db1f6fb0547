"""The network that plays Big Two, and its inputs.

`knowledge`, `appraisal` and `features` keep to the Python that numba can compile. Training compiles
them and a bot runs them as they are, so both compute the same inputs. Any change to what they
compute needs new weights.
"""
