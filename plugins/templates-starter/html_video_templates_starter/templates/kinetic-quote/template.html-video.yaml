spec_version: 1
id: kinetic-quote
name: Kinetic Quote
description: >-
  Kinetic typography for one quotation. Its words arrive at the pace of speech, with key words
  stamped on colour, then the view pulls back to show the whole as a poster with its author.
version: 1.0.0
engine: html
source_entry: source/index.html
category: social-shorts
tags: [quote, quotation, kinetic-typography, text, words, testimonial, saying, motto, manifesto, review, inspirational]
best_for:
  - Animating a quote word by word
  - A customer testimonial or a line from a review
  - A motivational saying or a manifesto for social media
  - A pull quote from an interview, a book or a talk
  - A bold statement with key words highlighted
not_for:
  - Captions timed to speech
  - Long passages of text
  - Lists of steps
output:
  formats: [mp4, webm, webm-alpha, mov, gif, apng, png-sequence]
  default_format: mp4
  resolution:
    default: { width: 1920, height: 1080 }
    supported_aspects: ["16:9", "9:16", "1:1"]
  fps: { default: 30 }
  duration: { type: variable, min_sec: 3, max_sec: 60 }
  alpha: false
inputs:
  schema:
    $schema: https://json-schema.org/draft/2020-12/schema
    type: object
    additionalProperties: false
    allOf:
      - $ref: /@starter/common.schema.json
    required: [quote]
    properties:
      quote:
        description: The words, without quotation marks. A line break in them is kept.
        type: string
        pattern: \S
        maxLength: 320
      emphasis:
        description: >-
          Words or phrases of the quote to stress, in upper or lower case. Each is stamped on
          the accent colour, wherever it occurs.
        type: array
        default: []
        maxItems: 6
        items: { type: string, pattern: \S, maxLength: 80 }
      author:
        description: Who said or wrote it.
        type: string
        maxLength: 80
      role:
        description: The author's job title, or the work that the quote is from.
        type: string
        maxLength: 120
  examples:
    - quote: Every big idea starts as a rough sketch that someone refused to throw away.
      emphasis: [rough sketch, refused]
      author: A design lead
      role: Sample quote
    - quote: 好的想法不怕起点小，只怕从来没有开始。
      emphasis: [开始]
      author: 示例语录
      locale: zh-CN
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
    duration_sec: 8.5
    render_wall_clock_sec: 3.23
    machine: 2 cores, x86_64, Linux
