spec_version: 1
id: lower-third
name: Lower Third
description: >-
  A name and role on a transparent background, to lay over footage. It unrolls near the foot of the
  frame, holds and rolls away, on solid plates that can be read over any picture. Use webm-alpha,
  mov, apng or png-sequence to keep the transparency.
version: 1.0.0
engine: html
source_entry: source/index.html
category: documentary
tags: [lower-third, name-tag, overlay, transparent, alpha, speaker, interview, chyron, nameplate, job-title, banner]
best_for:
  - Introducing a speaker or guest by name and job title
  - A name tag over an interview, webinar or podcast
  - A transparent overlay for a video editor or a live stream
  - Labelling a place or a subject in footage
not_for:
  - Subtitles of what is said
  - A full-screen title
output:
  formats: [mp4, webm, webm-alpha, mov, gif, apng, png-sequence]
  default_format: webm-alpha
  resolution:
    default: { width: 1920, height: 1080 }
    supported_aspects: ["16:9", "9:16", "1:1"]
  fps: { default: 30 }
  duration: { type: variable, min_sec: 2, max_sec: 60 }
  alpha: true
inputs:
  schema:
    $schema: https://json-schema.org/draft/2020-12/schema
    type: object
    additionalProperties: false
    allOf:
      - $ref: /@starter/common.schema.json
    required: [name]
    properties:
      name:
        description: Who or what is on screen.
        type: string
        pattern: \S
        maxLength: 80
      role:
        description: A job title, organisation or other detail, shown under the name.
        type: string
        maxLength: 120
      side:
        description: The side that it stands on. By default, the side that the name is read from.
        type: string
        enum: [left, right]
      logo:
        description: An image shown small beside the name.
        type: string
        format: file
  examples:
    - name: Guest Speaker
      role: Head of Design, Sample Studio
    - name: The Old Harbour
      role: Sample location
      side: right
      theme: editorial
network: []
license:
  spdx: Apache-2.0
  commercial_use: true
  attribution_required: false
  redistribution_allowed: true
author: { name: html-video }
preview: { poster: preview.png, poster_at: 0.5 }
performance:
  reference_render:
    duration_sec: 6.0
    render_wall_clock_sec: 5.99
    machine: 2 cores, x86_64, Linux
