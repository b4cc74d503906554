version: 2

models:
  - name: int_shots_to_track
    description: One row for each shot with a time and a position, which are used to align it with tracking data.
  - name: int_shot_flights
    description: >
      One row for each shot on target or off the woodwork in a match whose tracking lines up with its events, with
      its measured flight and how good the fit was.
