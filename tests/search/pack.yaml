# Model-written and model-labelled: eight imaginary third-party templates for measuring search.
- id: route-map
  name: Route Map
  description: Traces a journey across a map, dropping a labelled pin at each stop as the camera follows along.
  category: maps
  tags: [map, route, travel, geography, gps]
  best_for: [trip itineraries, hiking and cycling tracks, flight and shipping paths]
  not_for: [shading regions by value, turn-by-turn navigation]

- id: before-after
  name: Before and After
  description: Sweeps a divider across two aligned images to reveal how the same subject has changed.
  category: media
  tags: [comparison, slider, wipe, split-screen, transformation]
  best_for: [renovations and makeovers, retouching and restoration results]
  not_for: [more than two images, comparing figures]

- id: weather-forecast
  name: Weather Forecast
  description: Presents up to seven days of conditions with animated icons, highs and lows, and the chance of rain.
  category: broadcast
  tags: [weather, forecast, temperature, rain, wind]
  best_for: [local news bulletins, weekend outlooks for outdoor events]
  not_for: [long-term climate records]

- id: recipe-card
  name: Recipe Card
  description: Lays out a dish with its ingredients, quantities, servings and cooking time beside a picture of the finished plate.
  category: food
  tags: [recipe, cooking, ingredients, baking, drinks, kitchen]
  best_for: [food blogs, cocktail how-tos, meal-kit instructions]
  not_for: [restaurant menus]

- id: quiz-question
  name: Quiz Question
  description: Poses a multiple-choice question, gives viewers a few seconds to think, then lights up the correct answer.
  category: education
  tags: [quiz, trivia, multiple-choice, learning, game]
  best_for: [classroom revision, pub trivia rounds, knowledge checks in training courses]
  not_for: [survey results, open-ended questions]

- id: chat-conversation
  name: Chat Conversation
  description: Plays a text exchange as message bubbles that pop in one by one, with typing indicators and read receipts.
  category: storytelling
  tags: [chat, messages, bubbles, dialogue, sms]
  best_for: [texting stories, customer support scenarios, chatbot mock-ups]
  not_for: [subtitling recorded speech, long emails]

- id: tournament-bracket
  name: Tournament Bracket
  description: Advances the winners of a knockout draw round by round, with match scores, until one champion remains.
  category: sports
  tags: [tournament, bracket, playoffs, knockout, esports]
  best_for: [cup and playoff recaps, announcing a competition draw]
  not_for: [league tables, round-robin groups]

- id: countdown-timer
  name: Countdown Timer
  description: Runs a large clock down to zero inside a shrinking ring, with an optional message and a chime at the end.
  category: live
  tags: [countdown, timer, clock, livestream, intermission]
  best_for: [starting-soon screens, workshop breaks, workout intervals]
  not_for: [counting up to a statistic]
