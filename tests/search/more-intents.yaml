# Model-written and model-labelled: held-out requests, for judging the search and never for tuning it.
- {intent: "how has the price of coffee moved month to month since 2019?", template: data-line-chart}
- {intent: "plot training and validation loss as the epochs go by", template: data-line-chart}
- {intent: "用折线图画一下我这半年的体重", template: data-line-chart}

- {intent: "top ten contributors by commits, reshuffling every month as the lead changes hands", template: data-bar-chart-race}
- {intent: "bar chart race of city populations", template: data-bar-chart-race}
- {intent: "做个手机品牌历年出货量的动态排行榜，名次会互相反超的那种", template: data-bar-chart-race}

- {intent: "we polled the office on favourite editors, show how many votes each one got", template: data-bar-chart}
- {intent: "headcount per department as growing bars", template: data-bar-chart}
- {intent: "比一比这五款车的续航谁高谁低", template: data-bar-chart}

- {intent: "60% of traffic is organic, 25% paid and the rest referrals, visualise the split", template: data-donut-chart}
- {intent: "a pie of who owns how much of the company", template: data-donut-chart}

- {intent: "one huge stat: 12,000 trees planted", template: number-counter}
- {intent: "a counter that rolls up to our 5,000th customer", template: number-counter}
- {intent: "就突出一个数：今年成交额三个亿", template: number-counter}

- {intent: "weekly ops snapshot with uptime, open tickets, deploys and response time, green or red arrows next to each", template: kpi-dashboard}
- {intent: "give investors our four headline metrics at a glance", template: kpi-dashboard}
- {intent: "做个核心指标看板，带上环比涨跌", template: kpi-dashboard}

- {intent: "I need a heading to go between the sections of my course", template: title-card}
- {intent: "opening titles for episode 7", template: title-card}
- {intent: "开场先打出这期节目的主题和日期", template: title-card}

- {intent: "a short ident with our emblem that can play ahead of every upload", template: logo-reveal}
- {intent: "we rebranded, unveil the new wordmark", template: logo-reveal}
- {intent: "make our studio's symbol appear with a flourish", template: logo-reveal}

- {intent: "last five seconds should say thanks for watching and ask them to subscribe", template: cta-outro}
- {intent: "add a call to action for the free trial", template: cta-outro}
- {intent: "结尾放上官网地址，引导观众去下载", template: cta-outro}

- {intent: "little banner at the bottom introducing the host, see-through background", template: lower-third}
- {intent: "viewers won't know the person on camera is our head of research, label him without covering the shot", template: lower-third}
- {intent: "采访用的人名条，要透明底", template: lower-third}

- {intent: "make the best line from the keynote hit hard, just big moving type and who said it", template: kinetic-quote}
- {intent: "motivational quotes for Monday posts", template: kinetic-quote}
- {intent: "书里有句话特别打动我，想让它一个词一个词蹦出来，再注明出处", template: kinetic-quote}

- {intent: "type out this SQL query and point at what each clause does", template: code-walkthrough}
- {intent: "show developers the five-line snippet it takes to call our SDK", template: code-walkthrough}
- {intent: "给新同事做个代码讲解，带语法高亮", template: code-walkthrough}

- {intent: "lay out the roadmap: alpha in March, beta in June, general release in October", template: timeline-steps}
- {intent: "timeline of Tuesday's outage", template: timeline-steps}
- {intent: "退货流程分四步，按顺序一个个展示出来", template: timeline-steps}

- {intent: "present our landing page in a floating browser window", template: product-showcase}
- {intent: "showcase the app on a tablet", template: product-showcase}
- {intent: "把小程序的截图套进手机壳里做宣传", template: product-showcase}

- {intent: "most people watch on mute, so burn what I'm saying into this reel", template: social-captions}
- {intent: "caption this clip using the SRT file", template: social-captions}
- {intent: "给这段口播配上跟着声音逐字亮起的字幕", template: social-captions}

- {intent: "thirty holiday snaps fading into each other with some music", template: photo-slideshow}
- {intent: "a montage of the puppy's first year from the stills on my camera roll", template: photo-slideshow}

- {intent: "animate the ship's voyage on a map", template: route-map}
- {intent: "这次旅行从上海飞东京再到首尔，把走过的地方连起来", template: route-map}
- {intent: "wipe from the raw portrait to my edited version so clients can see the difference", template: before-after}
- {intent: "同一个角度拍的毛坯房和装修完的样子，左右滑动着看差别", template: before-after}
- {intent: "下周哪天下雨、最高多少度，给小区业主播报一下", template: weather-forecast}
- {intent: "what goes into a mojito and how much of each", template: recipe-card}
- {intent: "做一张番茄炒蛋的菜谱卡片", template: recipe-card}
- {intent: "quizzes for the end of each safety lesson", template: quiz-question}
- {intent: "act out a shopper DMing our help bot and getting replies", template: chat-conversation}
- {intent: "模拟两个人在微信上你一句我一句地聊", template: chat-conversation}
- {intent: "sixteen players entered the office ping-pong cup, show who beat whom on the way to the final", template: tournament-bracket}
- {intent: "电竞比赛的淘汰赛对阵图", template: tournament-bracket}
- {intent: "show the seconds left while people hold a one-minute plank, and beep when it's over", template: countdown-timer}
- {intent: "跨年夜最后十秒，大家跟着屏幕一起倒数", template: countdown-timer}
