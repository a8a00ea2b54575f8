echo turf >"$1/turf.txt"
