"""The three recurrent baselines, from Tang, Qin, Feng and Liu 2015."""
