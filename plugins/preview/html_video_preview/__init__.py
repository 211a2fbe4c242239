"""A live preview studio for html-video."""

html_video_api = 1
