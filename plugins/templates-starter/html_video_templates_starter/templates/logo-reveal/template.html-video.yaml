spec_version: 1
id: logo-reveal
name: Logo Reveal
description: >-
  A brand sting. Construction lines close in and draw your logo, or a monogram made from the name,
  then the name slides out from behind it with an optional tagline.
version: 1.0.0
engine: html
source_entry: source/index.html
category: intro-outro
tags: [logo, brand, reveal, sting, ident, intro, monogram, company, tagline, bumper, branding]
best_for:
  - Animating a company or product logo
  - A branded intro or bumper for a channel
  - Unveiling a new name or a rebrand
  - Signing off with a logo and slogan
  - A brand that has a name but no logo yet
not_for:
  - Asking viewers to subscribe or visit a link
  - The title of a talk or chapter
  - Product screenshots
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
    required: [name]
    properties:
      name:
        description: The brand, product or channel.
        type: string
        pattern: \S
        maxLength: 80
      tagline:
        description: A slogan shown under the name.
        type: string
        maxLength: 140
      logo:
        description: The image to reveal, shown large. Without one, a monogram takes its place.
        type: string
        format: file
      monogram:
        description: The letters on the monogram, if not the initials of the name.
        type: string
        maxLength: 4
      show_name:
        description: Set it to false if the logo already spells out the name.
        type: boolean
        default: true
  examples:
    - name: Tidewell
      tagline: A sample brand for calmer workdays
    - name: Juniper & Kiln
      tagline: A sample pottery studio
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
    duration_sec: 5.0
    render_wall_clock_sec: 2.25
    machine: 2 cores, x86_64, Linux
