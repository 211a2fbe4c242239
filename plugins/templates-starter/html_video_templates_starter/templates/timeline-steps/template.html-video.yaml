spec_version: 1
id: timeline-steps
name: Timeline and Steps
description: >-
  A line that travels from one milestone or numbered step to the next, each with a title and an
  optional date and description. Long lists continue over several pages.
version: 1.0.0
engine: html
source_entry: source/index.html
category: explainer
tags: [timeline, steps, roadmap, milestones, process, how-to, history, schedule, agenda, instructions, workflow, journey]
best_for:
  - The history of a company or a project, told in dated milestones
  - A product roadmap or a launch plan, with what is done and what comes next
  - How something works, or how to do it, step by step
  - The stages of a process, a recipe or an onboarding guide
  - The agenda or schedule of an event
not_for:
  - A metric changing over time
  - Flowcharts with branches
  - Tasks that overlap, as in a Gantt chart
output:
  formats: [mp4, webm, webm-alpha, mov, gif, apng, png-sequence]
  default_format: mp4
  resolution:
    default: { width: 1920, height: 1080 }
    supported_aspects: ["16:9", "9:16", "1:1"]
  fps: { default: 30 }
  duration: { type: variable, min_sec: 3, max_sec: 240 }
  alpha: false
inputs:
  schema:
    $schema: https://json-schema.org/draft/2020-12/schema
    type: object
    additionalProperties: false
    allOf:
      - $ref: /@starter/common.schema.json
    required: [data]
    properties:
      data:
        description: One row for each step. They are evenly spaced, in the order given.
        x-table: true
        type: array
        minItems: 1
        maxItems: 24
        items:
          type: object
          additionalProperties: false
          required: [title]
          properties:
            title:
              description: What happens, in a few words.
              type: [string, number]
              minLength: 1
              maxLength: 100
            date:
              description: >-
                When it happens. An ISO date (2024-03 or 2024-03-15) is written for the locale; other
                text, such as Q3 or Week 1, is shown as written.
              type: [string, number, "null"]
              maxLength: 40
            description:
              description: A sentence or two under the title.
              type: [string, "null"]
              maxLength: 240
      title:
        description: The headline.
        type: string
        maxLength: 160
      subtitle:
        description: A line of context under the headline.
        type: string
        maxLength: 200
      source:
        description: A credit or note at the foot of the frame, shown as written.
        type: string
        maxLength: 240
      numbered:
        description: Number the steps. By default they are numbered if none has a date.
        type: boolean
      reached:
        description: How many steps are done. The rest are hollow, on a dashed line. By default, all.
        type: integer
        minimum: 0
  examples:
    - title: From first sketch to version 2
      subtitle: What has shipped, and what comes next
      source: Sample data
      reached: 4
      data:
        - { date: "2024-02", title: First prototype, description: Built in six weeks by a team of three }
        - { date: "2024-09", title: Private beta, description: Two hundred teams try it at work }
        - { date: "2025-03", title: Public launch, description: Open to everyone on the web }
        - { date: "2025-11", title: Mobile apps, description: Works offline and syncs later }
        - { date: Next, title: Version 2, description: Live editing with the whole team }
    - title: Brew a better cup in four steps
      source: Sample recipe
      theme: editorial
      data:
        - { title: Grind, description: Weigh 15 g of beans and grind them like coarse sand. }
        - { title: Bloom, description: Wet the grounds and wait for 30 seconds. }
        - { title: Pour, description: Add 250 g of water in slow circles. }
        - { title: Serve, description: Let it drain and swirl before you pour. }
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
    duration_sec: 11.5
    render_wall_clock_sec: 2.98
    machine: 2 cores, x86_64, Linux
