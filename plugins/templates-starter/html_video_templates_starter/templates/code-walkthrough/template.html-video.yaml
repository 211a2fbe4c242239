spec_version: 1
id: code-walkthrough
name: Code Walkthrough
description: >-
  Source code in an editor window with syntax highlighting. Optional steps pick out ranges of lines,
  each with a caption, and long code scrolls.
version: 1.0.0
engine: html
source_entry: source/index.html
category: explainer
tags:
  [code, snippet, programming, syntax-highlighting, tutorial, developer, walkthrough, editor, api,
   script, terminal]
best_for:
  - Explaining a function or a script line by line
  - Showing off a code snippet on social media
  - A programming tutorial or a quick start for a library or an API
  - Walking through a config file, a SQL query, shell commands or a diff
not_for:
  - Screen recordings or screenshots of an app
  - Running code and showing its live output
  - Quotations or prose
output:
  formats: [mp4, webm, webm-alpha, mov, gif, apng, png-sequence]
  default_format: mp4
  resolution:
    default: { width: 1920, height: 1080 }
    supported_aspects: ["16:9", "9:16", "1:1"]
  fps: { default: 30 }
  duration: { type: variable, min_sec: 3, max_sec: 600 }
  alpha: false
inputs:
  schema:
    $schema: https://json-schema.org/draft/2020-12/schema
    type: object
    additionalProperties: false
    allOf:
      - $ref: /@starter/common.schema.json
    required: [code]
    properties:
      code:
        description: The source code, as text. Long lines wrap, and long code scrolls.
        type: string
        pattern: \S
        maxLength: 40000
      language:
        description: >-
          The language to colour it as, such as python, js, ts, go, rust, java, cpp, sql, bash,
          json, yaml, html, diff or plaintext. By default it is told from filename, or guessed.
        type: string
      filename:
        description: The name in the window's title bar.
        type: string
        maxLength: 120
      steps:
        description: Ranges of lines to highlight in turn. With none, the code is shown from top to end.
        x-table: true
        type: array
        maxItems: 40
        items:
          type: object
          additionalProperties: false
          required: [from]
          properties:
            from:
              description: The first line of the range, counted from 1.
              type: integer
              minimum: 1
            to:
              description: The last line of the range. By default, the same as from.
              type: [integer, "null"]
              minimum: 1
            caption:
              description: What these lines do.
              type: [string, "null"]
              maxLength: 160
      title:
        description: The headline.
        type: string
        maxLength: 160
      subtitle:
        description: A line of context, shown below the headline.
        type: string
        maxLength: 200
      source:
        description: A credit or note at the foot of the frame, shown as written.
        type: string
        maxLength: 240
  examples:
    - title: Retry with backoff in 13 lines
      filename: retry.py
      code: |
        import random
        import time

        def retry(task, attempts=5, base=0.5):
            """Run task until it succeeds."""
            for attempt in range(attempts):
                try:
                    return task()
                except ConnectionError:
                    if attempt == attempts - 1:
                        raise
                    limit = base * 2**attempt
                    time.sleep(random.uniform(0, limit))
      steps:
        - { from: 4, to: 8, caption: "Try the task, and return as soon as it works" }
        - { from: 9, to: 11, caption: "On the last attempt, let the error through" }
        - { from: 12, to: 13, caption: "Otherwise wait a random time, and double the limit each round" }
      source: Sample code
    - language: sql
      code: |
        SELECT plan, COUNT(*) AS customers
        FROM subscriptions
        WHERE status = 'active'
        GROUP BY plan
        ORDER BY customers DESC;
      source: Sample code
      theme: light
network: []
license:
  spdx: Apache-2.0
  commercial_use: true
  attribution_required: false
  redistribution_allowed: true
author: { name: html-video }
preview: { poster: preview.png, poster_at: 0.3 }
performance:
  reference_render:
    duration_sec: 13.0
    render_wall_clock_sec: 3.53
    machine: 2 cores, x86_64, Linux
