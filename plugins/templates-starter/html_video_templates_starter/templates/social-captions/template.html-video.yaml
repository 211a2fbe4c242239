spec_version: 1
id: social-captions
name: Social Captions
description: >-
  Large timed captions over a clip, a sound or a plain background, with each word highlighted as it
  is spoken. The media's sound is kept, and the video lasts as long as it does.
version: 1.0.0
engine: html
source_entry: source/index.html
category: social-shorts
tags:
  [captions, subtitles, karaoke, transcript, reels, tiktok, shorts, podcast, audiogram, voiceover,
   lyrics, speech]
best_for:
  - Adding word-by-word subtitles to a talking clip for TikTok, Reels or Shorts
  - Turning a podcast excerpt or a voiceover into an audiogram with a waveform
  - A karaoke or lyric video timed to a song
  - Burning a timed transcript into a video for people who watch with the sound off
not_for:
  - Transcribing speech or finding its timings
  - A quotation with no timings
  - A speaker's name and role
output:
  formats: [mp4, webm, webm-alpha, mov, gif, apng, png-sequence]
  default_format: mp4
  resolution:
    default: { width: 1920, height: 1080 }
    supported_aspects: ["16:9", "9:16", "1:1"]
  fps: { default: 30 }
  duration: { type: variable, min_sec: 1, max_sec: 3600 }
  alpha: true
inputs:
  schema:
    $schema: https://json-schema.org/draft/2020-12/schema
    type: object
    additionalProperties: false
    allOf:
      - $ref: /@starter/common.schema.json
      - $ref: /@starter/fit.schema.json
    required: [captions]
    properties:
      captions:
        description: >-
          One row for each word or phrase. They are regrouped into a few words at a time, and keep
          their times whatever the video's length.
        x-table: true
        type: array
        minItems: 1
        maxItems: 20000
        items:
          type: object
          additionalProperties: false
          required: [text, start, end]
          properties:
            text:
              description: >-
                A word, or a phrase whose words share its time in proportion to their length.
              type: [string, number]
              pattern: \S
              maxLength: 400
            start:
              description: When it begins, in seconds.
              type: number
              minimum: 0
              maximum: 3600
            end:
              description: When it ends, in seconds. It is cut short if the next row begins first.
              type: number
              minimum: 0
              maximum: 3600
      media:
        description: A clip or a still picture to show behind the words, or a sound, drawn as a waveform.
        type: string
        format: file
      position:
        description: Where the words go. Auto is the bottom over a picture, and otherwise the middle.
        type: string
        enum: [auto, top, middle, bottom]
        default: auto
      transparent:
        description: Leave out the background, for an overlay in webm-alpha, mov or another format with alpha.
        type: boolean
        default: false
      title:
        description: A label that stays at the top, such as the name of the show.
        type: string
        maxLength: 120
  examples:
    - media: example/sailing.mp4
      title: Sample clip
      captions:
        - { text: Some days you just, start: 0.2, end: 1.5 }
        - { text: follow the wind., start: 1.5, end: 2.8 }
        - { text: "No map, no plan,", start: 3.0, end: 4.3 }
        - { text: only open water., start: 4.3, end: 5.7 }
    - title: Sample transcript
      captions:
        - { text: Start, start: 0.2, end: 0.6 }
        - { text: small., start: 0.6, end: 1.2 }
        - { text: Ship, start: 1.5, end: 1.9 }
        - { text: every, start: 1.9, end: 2.3 }
        - { text: week., start: 2.3, end: 2.9 }
      theme: editorial
network: []
license:
  spdx: Apache-2.0
  commercial_use: true
  attribution_required: false
  redistribution_allowed: true
author: { name: html-video }
preview: { poster: preview.png, poster_at: 0.86 }
performance:
  reference_render:
    duration_sec: 6.0
    render_wall_clock_sec: 8.24
    machine: 2 cores, x86_64, Linux
