spec_version: 1
id: title-card
name: Title Card
description: >-
  An opening title. A wall of geometric tiles spins away to uncover a large headline, with an
  optional line above it and a subtitle below.
version: 1.0.0
engine: html
source_entry: source/index.html
category: intro-outro
tags: [title, intro, opener, headline, heading, chapter, section, cover, episode, announcement]
best_for:
  - Opening a video, talk or webinar with its title
  - A chapter heading or divider between sections
  - The intro to a podcast episode, lesson or tutorial
  - Announcing an event or a release with one headline
not_for:
  - Revealing a logo
  - Long passages of text
  - Overlaying footage
output:
  formats: [mp4, webm, webm-alpha, mov, gif, apng, png-sequence]
  default_format: mp4
  resolution:
    default: { width: 1920, height: 1080 }
    supported_aspects: ["16:9", "9:16", "1:1"]
  fps: { default: 30 }
  duration: { type: variable, min_sec: 2, max_sec: 30 }
  alpha: false
inputs:
  schema:
    $schema: https://json-schema.org/draft/2020-12/schema
    type: object
    additionalProperties: false
    allOf:
      - $ref: /@starter/common.schema.json
    required: [title]
    properties:
      title:
        description: The headline. A line break in it is kept.
        type: string
        pattern: \S
        maxLength: 140
      subtitle:
        description: A line of context below the headline.
        type: string
        maxLength: 200
      eyebrow:
        description: A short label above the headline, such as a series, a chapter or a date.
        type: string
        maxLength: 80
      logo:
        description: An image shown small below the text.
        type: string
        format: file
  examples:
    - eyebrow: Sample series · Episode 4
      title: Small teams, big releases
      subtitle: How to ship every week without burning out
    - eyebrow: Sample chapter
      title: The city that learned to walk again
      theme: editorial
network: []
license:
  spdx: Apache-2.0
  commercial_use: true
  attribution_required: false
  redistribution_allowed: true
author: { name: html-video }
preview: { poster: preview.png }
performance:
  reference_render:
    duration_sec: 6.0
    render_wall_clock_sec: 2.32
    machine: 2 cores, x86_64, Linux
