"""Print the accuracy table of docs/tracking.md. Run it with `PYTHONPATH=tests`."""

import numpy as np

from support.ball_physics import NOISE_M, measure_errors, simulate_shots_on_target

# Frame rate, multiple of the default noise, and whether the shots are saved.
SCENARIOS = [(25, 1, False), (25, 1, True), (10, 1, False), (10, 1, True), (50, 1, False), (25, 2, False)]

shots = simulate_shots_on_target(np.random.default_rng(2024), 2000)
print(f"{len(shots)} shots, of which {np.mean([shot.has_bounced for shot in shots]):.0%} bounce")
print("| Hz | Noise | Shots | Good fits | Within 0.15 m, of all | Of good fits | 95th percentile | Speed, 95th |")
for frame_rate, noise_scale, is_saved in SCENARIOS:
    errors_m, speed_errors = measure_errors(
        np.random.default_rng(1), shots, frame_rate, is_saved=is_saved, noise_m=noise_scale * NOISE_M
    )
    is_good = np.isfinite(errors_m)
    print(
        f"| {frame_rate} | {noise_scale}× | {'saved' if is_saved else 'unobstructed'} | {is_good.mean():.1%} "
        f"| {np.mean(errors_m < 0.15):.1%} | {np.mean(errors_m[is_good] < 0.15):.1%} "
        f"| {np.percentile(errors_m[is_good], 95):.2f} m | {np.percentile(speed_errors[is_good], 95):.1%} |"
    )
