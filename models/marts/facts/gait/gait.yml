version: 2

models:
  - name: fct_gait_clips
    description: >-
      One row for each video file that the gait commands have read: its labels, taker and moment of contact, or why it
      cannot be used.
    constraints:
      - {type: primary_key, columns: [path]}
    columns:
      - &path {name: path, data_type: varchar, description: The video file.}
      - &clip {name: clip, data_type: varchar, description: Its path relative to the input directory.}
      - &clip_id {name: clip_id, data_type: varchar, description: A hash of its content. Null where it cannot be read.}
      - &problem {name: problem, data_type: varchar, description: Why it cannot be used. Null where it can.}
      - {name: side_keeper_view, data_type: varchar, description: "The labelled side: left, center or right."}
      - {name: keeper_dive_keeper_view, data_type: varchar, description: "The labelled dive: left, center or right."}
      - {name: foot, data_type: varchar, description: "The labelled kicking foot: left or right."}
      - {name: match, data_type: varchar, description: The labelled match.}
      - {name: taker, data_type: varchar, description: The labelled taker.}
      - {name: frames, data_type: integer, description: Frames in the file.}
      - {name: fps, data_type: double, description: Frames a second.}
      - {name: shots, data_type: integer, description: "Camera shots: one more than the cuts."}
      - {name: person, data_type: integer, description: "The taker's number on the contact sheet."}
      - {name: confidence, data_type: double,
         description: "The evidence for this taker, from 0 to 1. Not a probability."}
      - {name: is_corrected, data_type: boolean, description: The corrections file has a row for it.}
      - {name: contact_frame, data_type: integer,
         description: "The last frame with the ball at rest, from 0. Null where the shot ends first."}
      - {name: first_frame, data_type: integer, description: "Where the taker's track starts."}
      - {name: last_frame, data_type: integer, description: Where it ends.}
      - {name: silhouettes, data_type: integer, description: Frames in which the taker was segmented.}
      - {name: taker_height_px, data_type: double,
         description: "The taker's median height, with the frame scaled to about 640×360."}
      - {name: approach_angle_deg, data_type: double,
         description: "Rough angle of the run to the line to goal, positive from the shooter's left."}
      - {name: cpu_seconds, data_type: double, description: Processor time that its extraction took.}
      - {name: contact_sheet, data_type: varchar, description: The path of the image for checking the detection.}
      - &is_simulated {name: is_simulated, data_type: boolean,
         description: "True if the row comes from the simulated league."}

  - name: fct_gait_results
    description: >-
      One row for each method, cut and protocol, from the latest `gait train` and the latest `gait benchmark`.
    constraints:
      - {type: primary_key, columns: [result_id]}
    columns:
      - &result_id {name: result_id, data_type: varchar,
         description: "One method on one cut under one protocol, in the latest run of a command."}
      - &command {name: command, data_type: varchar, description: train or benchmark.}
      - {name: protocol, data_type: varchar, description: paper (one stored 80/20 split) or cross-validation.}
      - {name: role, data_type: varchar, description: "model, control (should learn nothing of gait) or baseline."}
      - {name: method, data_type: varchar, description: A readable name.}
      - {name: backbone, data_type: varchar, description: Null for a baseline.}
      - {name: head, data_type: varchar, description: lstm or linear. Null for a baseline.}
      - {name: cut, data_type: varchar, description: "whole, contact or before-contact. Null for a baseline."}
      - {name: is_mirrored, data_type: boolean,
         description: "Also trained on mirror images, with left and right swapped."}
      - {name: clips, data_type: integer, description: Clips that were tested.}
      - {name: groups, data_type: integer, description: "Sets of those clips that share no match, taker or content."}
      - {name: repeats, data_type: integer, description: Runs that the figures are averaged over.}
      - {name: accuracy, data_type: double, description: The share of clips given the right side.}
      - {name: accuracy_low, data_type: double, description: "Its 95% interval, from the spread between groups."}
      - {name: accuracy_high, data_type: double, description: The upper bound of that interval.}
      - {name: balanced_accuracy, data_type: double, description: "The mean of each side's recall."}
      - {name: precision_weighted, data_type: double, description: "Precision, weighted by each side's clips."}
      - {name: f1_weighted, data_type: double, description: "F1, weighted by each side's clips."}
      - {name: log_loss, data_type: double, description: "Null for the keeper's dive, which has no probabilities."}
      - {name: lead, data_type: double,
         description: "Accuracy minus that of always guessing the commonest side, on the same clips."}
      - {name: lead_low, data_type: double, description: "Its 95% interval."}
      - {name: lead_high, data_type: double, description: The upper bound of that interval.}
      - {name: beats_guessing, data_type: boolean,
         description: "True if the lead is significantly above zero, corrected for the number of models tried."}
      - *is_simulated

  - name: fct_gait_confusion
    description: >-
      One row for each result, true side and predicted side.
    constraints:
      - {type: primary_key, columns: [result_id, true_side_keeper_view, predicted_side_keeper_view]}
    columns:
      - *result_id
      - *command
      - {name: true_side_keeper_view, data_type: varchar, description: Where the kick went.}
      - {name: predicted_side_keeper_view, data_type: varchar, description: The predicted side.}
      - {name: clips, data_type: double, description: "Clips, averaged over the repeats."}
      - {name: share, data_type: double, description: Of the clips that went to the true side. Null where none did.}
      - *is_simulated

  - name: fct_gait_predictions
    description: >-
      One row for each video file and model that `gait predict` has run.
    constraints:
      - {type: primary_key, columns: [path, model_id]}
    columns:
      - *path
      - *clip
      - *clip_id
      - *problem
      - {name: model_id, data_type: varchar, description: "A hash of the model's file."}
      - {name: backbone, data_type: varchar, description: "The model's backbone."}
      - {name: cut, data_type: varchar, description: How much of the clip the model saw.}
      - {name: side_keeper_view, data_type: varchar, description: The likeliest side.}
      - {name: p_keeper_left, data_type: double, description: "The probability of the keeper's left."}
      - {name: p_center, data_type: double, description: The probability of the centre.}
      - {name: p_keeper_right, data_type: double, description: "The probability of the keeper's right."}
      - {name: was_trained_on, data_type: boolean,
         description: "The model has seen this clip, so the prediction is not a valid test."}
      - {name: model_beats_guessing, data_type: boolean,
         description: "The model's beats_guessing in cross-validation at training time."}
      - *is_simulated
