"""An assistant that edits html-video storyboards by looking at them."""

html_video_api = 1
