spec_version: 1
id: product-showcase
name: Product Showcase
description: >-
  A screenshot or a screen recording in a browser, laptop or phone frame, with a headline and a list
  of features. A long screenshot scrolls, and a clip plays with its sound.
version: 1.0.0
engine: html
source_entry: source/index.html
category: product-demo
tags:
  [product, app, screenshot, mockup, device, demo, launch, features, website, phone, laptop,
   screen-recording, promo]
best_for:
  - Launching an app, a website or a new feature
  - Putting a screenshot in a phone, laptop or browser mockup
  - A product demo from a screen recording
  - An app store preview or a landing page promo that lists key features
  - Scrolling through a full-page capture of a website
not_for:
  - A series of photos
  - Source code
  - Charts of data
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
    required: [media]
    properties:
      media:
        description: >-
          A screenshot or a clip. A clip plays once with its sound, and the video lasts at least as
          long as it does.
        type: string
        format: file
      frame:
        description: The device. Auto is a phone for an upright picture, and otherwise a browser.
        type: string
        enum: [auto, browser, laptop, phone]
        default: auto
      address:
        description: The text in the browser's address bar.
        type: string
        maxLength: 120
      title:
        description: The headline.
        type: string
        maxLength: 120
      subtitle:
        description: A line about the product, shown below the headline.
        type: string
        maxLength: 160
      features:
        description: Selling points, ticked off one at a time.
        x-table: true
        type: array
        maxItems: 6
        items:
          type: object
          additionalProperties: false
          required: [text]
          properties:
            text:
              description: One feature, in a few words.
              type: string
              minLength: 1
              maxLength: 80
      source:
        description: A credit or note at the foot of the frame, shown as written.
        type: string
        maxLength: 240
  examples:
    - media: example/dashboard.svg
      address: plotwren.example
      title: Every metric, one calm view
      subtitle: Plotwren turns raw events into answers
      features:
        - text: Live dashboards
        - text: Alerts that matter
        - text: One-click reports
      source: Sample product
    - media: example/mobile.svg
      title: Your numbers, in your pocket
      subtitle: Plotwren is now on your phone
      features:
        - text: Today at a glance
        - text: Works offline
      source: Sample product
      theme: light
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
    duration_sec: 7.0
    render_wall_clock_sec: 1.91
    machine: 2 cores, x86_64, Linux
