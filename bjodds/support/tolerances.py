"""Where floats are taken to be equal. Exact arithmetic uses none of these."""

# Two actions of one hand that differ by less than this share of a bet are a tie.
TIE = 2e-14
# The same for values that are pooled over many hands, or found at a count.
POOLED_TIE = 1e-12
# Floats may decide for an exact result where the best action leads by this share of a bet.
CLEAR_MARGIN = 1e-9
# A chance, or a change in a round's value, below this is rounding.
NEGLIGIBLE = 1e-15
# A cell of a chart that costs less than this in a round is no mistake.
NO_COST = 1e-16
# The covariance of two hands is computed to within this.
COVARIANCE = 0.002
# A count this close below a whole number is that number.
WHOLE_COUNT = 1e-9
# At a count: the frequencies, the terms of a round and the counts that are too small to keep.
FOURIER_TERM = 1e-14
ROUGH_FOURIER_TERM = 1e-6
MERGED_TERM = 1e-13
MERGED_SQUARE = 1e-10  # The mean square is in part an estimate, so it needs fewer terms.
RAREST_COUNT = 1e-9
RAREST_START = 3e-5  # The chance that a round starts at a depth, given the count.
ROUGH_SPLIT = 3e-5  # What the value of a split may be off by, in a game that is solved roughly.
# A Fourier sum leaves about this much where the answer is 0.
FOURIER_NOISE = 1e-12
# What a hand's value that is read between solved counts may be off by, for each true count to the
# nearest of them. These are measured, against games solved at every count.
INTERPOLATED_VALUE = 1.5e-3
INTERPOLATED_SPLIT = 1e-2
