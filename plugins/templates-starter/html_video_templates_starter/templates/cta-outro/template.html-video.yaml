spec_version: 1
id: cta-outro
name: Call-to-Action Outro
description: >-
  An end screen that asks viewers to act. A pointer clicks a button under the headline, and the
  ripples bring in a web address and social media handles.
version: 1.0.0
engine: html
source_entry: source/index.html
category: intro-outro
tags: [outro, call-to-action, cta, end-screen, ending, subscribe, follow, sign-up, button, link, website, social]
best_for:
  - Ending a video with a call to action
  - Asking viewers to subscribe, follow or sign up
  - Sending people to a website or a download
  - A closing thank-you card with social media handles and contact details
not_for:
  - Opening a video
  - Scrolling credits
  - Overlaying footage
output:
  formats: [mp4, webm, webm-alpha, mov, gif, apng, png-sequence]
  default_format: mp4
  resolution:
    default: { width: 1920, height: 1080 }
    supported_aspects: ["16:9", "9:16", "1:1"]
  fps: { default: 30 }
  duration: { type: variable, min_sec: 3, max_sec: 30 }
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
        description: The closing message.
        type: string
        pattern: \S
        maxLength: 120
      button:
        description: The words on the button. Without them, it shows only an arrow.
        type: string
        maxLength: 48
      url:
        description: A web address, shown as written.
        type: string
        maxLength: 100
      handles:
        description: Accounts or contact details, shown in a row at the foot.
        type: array
        x-table: true
        default: []
        maxItems: 6
        items:
          type: object
          additionalProperties: false
          required: [handle]
          properties:
            handle:
              description: The account's name or address, shown as written.
              type: [string, number]
              minLength: 1
              maxLength: 80
            platform:
              description: Where the account is, shown above it.
              type: string
              maxLength: 40
      logo:
        description: An image shown above the closing message.
        type: string
        format: file
  examples:
    - title: Make your first one today
      button: Start for free
      url: example.com/start
      handles:
        - { platform: Videos, handle: "@sample.channel" }
        - { platform: Community, handle: "@sample.club" }
        - { platform: Email, handle: hello@example.com }
    - title: Thanks for watching
      button: Subscribe
      url: example.com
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
    render_wall_clock_sec: 2.21
    machine: 2 cores, x86_64, Linux
