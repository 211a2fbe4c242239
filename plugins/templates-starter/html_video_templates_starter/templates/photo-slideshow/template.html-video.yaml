spec_version: 1
id: photo-slideshow
name: Photo Slideshow
description: >-
  Photos shown one after another with a gentle pan and zoom, joined by fades or wipes, with an
  opening title and a caption for each.
version: 1.0.0
engine: html
source_entry: source/index.html
category: social-shorts
tags:
  [photos, slideshow, pictures, images, gallery, album, montage, ken-burns, travel, memories, recap,
   portfolio]
best_for:
  - Turning holiday, wedding or family photos into a video
  - A recap of an event or a year in pictures
  - A property listing, a portfolio or a lookbook
  - Giving still images a Ken Burns pan and zoom
not_for:
  - Joining video clips
  - A screenshot in a device frame
  - Slides of text or charts
output:
  formats: [mp4, webm, webm-alpha, mov, gif, apng, png-sequence]
  default_format: mp4
  resolution:
    default: { width: 1920, height: 1080 }
    supported_aspects: ["16:9", "9:16", "1:1"]
  fps: { default: 30 }
  duration: { type: variable, min_sec: 2, max_sec: 1800 }
  alpha: false
inputs:
  schema:
    $schema: https://json-schema.org/draft/2020-12/schema
    type: object
    additionalProperties: false
    allOf:
      - $ref: /@starter/common.schema.json
      - $ref: /@starter/fit.schema.json
    required: [photos]
    properties:
      photos:
        description: One row for each photo, in the order shown.
        x-table: true
        type: array
        minItems: 1
        maxItems: 500
        items:
          type: object
          additionalProperties: false
          required: [image]
          properties:
            image:
              description: A JPEG, PNG, WebP, AVIF or SVG file.
              type: string
              format: file
            caption:
              description: Words shown with the photo.
              type: [string, number, "null"]
              maxLength: 200
      title:
        description: A headline, shown over the first photo.
        type: string
        maxLength: 120
      subtitle:
        description: A line of context, shown below the headline.
        type: string
        maxLength: 160
      seconds_per_photo:
        description: How long each photo stays, or longer if its words need it.
        type: number
        minimum: 1.5
        maximum: 30
        default: 3.5
      transition:
        description: How one photo gives way to the next.
        type: string
        enum: [fade, wipe]
        default: fade
  examples:
    - title: The long way north
      subtitle: Sample illustrations
      fit: fill
      photos:
        - image: example/peaks.svg
        - { image: example/dunes.svg, caption: Crossing the dunes at noon }
        - { image: example/coast.svg, caption: The last light on the coast }
        - { image: example/aurora.svg, caption: "Midnight, and worth the wait" }
network: []
license:
  spdx: Apache-2.0
  commercial_use: true
  attribution_required: false
  redistribution_allowed: true
author: { name: html-video }
preview: { poster: preview.png, poster_at: 0.15 }
performance:
  reference_render:
    duration_sec: 14.0
    render_wall_clock_sec: 7.79
    machine: 2 cores, x86_64, Linux
