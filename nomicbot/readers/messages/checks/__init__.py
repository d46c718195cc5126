"""Whether each thing that was found is done, is unclear, or is only talk. `table` lists the checks in order."""
