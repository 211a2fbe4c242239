# Model-written and model-labelled: requests a person might make, each with the one right template.
- {intent: "show our stars over the last two years", template: data-line-chart}
- {intent: "I need a line chart of p95 latency from this CSV", template: data-line-chart}
- {intent: "把过去十二个月的日活走势做成动画", template: data-line-chart}

- {intent: "programming languages overtaking each other in popularity, year by year since 2005", template: data-bar-chart-race}
- {intent: "make one of those racing bars videos from the box office data", template: data-bar-chart-race}
- {intent: "各省 GDP 排名二十年来你追我赶的变化", template: data-bar-chart-race}

- {intent: "compare how fast our parser is against the four other libraries", template: data-bar-chart}
- {intent: "Which warehouse shipped the most last quarter? Put all six side by side.", template: data-bar-chart}
- {intent: "用柱状图展示各门店的销量", template: data-bar-chart}

- {intent: "where each dollar of the budget goes, as a share of the total", template: data-donut-chart}
- {intent: "doughnut chart of visitors by browser", template: data-donut-chart}
- {intent: "想看安卓、苹果和网页端用户各占多少比例", template: data-donut-chart}

- {intent: "we just hit a million downloads, make something to celebrate that figure", template: number-counter}
- {intent: "have the amount raised tick up from zero to $48,500", template: number-counter}
- {intent: "粉丝破十万了，让数字从零一路跳上去", template: number-counter}

- {intent: "revenue, churn, NPS and active users on one screen, each with its change since last month", template: kpi-dashboard}
- {intent: "animate our KPIs for the board meeting", template: kpi-dashboard}
- {intent: "把本季度的营收、毛利率、客单价、复购率放在一屏里汇报", template: kpi-dashboard}

- {intent: "open the video with the name of my talk and a smaller line underneath", template: title-card}
- {intent: "a plain screen that says Part 2: Installation", template: title-card}
- {intent: "做一张标题卡，写上“年度总结”", template: title-card}

- {intent: "here's our brand mark as an SVG, give it a three-second entrance", template: logo-reveal}
- {intent: "logo animation please", template: logo-reveal}
- {intent: "让公司的标志酷炫地亮个相", template: logo-reveal}

- {intent: "finish by telling people to sign up at our website", template: cta-outro}
- {intent: "an outro with the repo link", template: cta-outro}
- {intent: "视频最后提醒大家点赞关注", template: cta-outro}

- {intent: "say who's speaking and what her job is, so I can lay it over the interview in my editor", template: lower-third}
- {intent: "lower thirds for the three panelists", template: lower-third}
- {intent: "嘉宾出场时在画面左下角标出姓名和职位", template: lower-third}

- {intent: "take this sentence from a customer's review and make the words land one at a time", template: kinetic-quote}
- {intent: "something dramatic with the proverb 'slow is smooth, smooth is fast'", template: kinetic-quote}
- {intent: "把这句名言做成有冲击力的文字动画", template: kinetic-quote}

- {intent: "explain this Python function, highlighting a few lines at a time", template: code-walkthrough}
- {intent: "walk viewers through the code in my retry helper", template: code-walkthrough}
- {intent: "逐行讲解这段快速排序的实现", template: code-walkthrough}

- {intent: "our company's history from the garage to going public, in five milestones", template: timeline-steps}
- {intent: "what happens after you apply: screening, interview, offer, first day", template: timeline-steps}
- {intent: "用时间轴展示明年的产品规划", template: timeline-steps}

- {intent: "put this screen recording inside an iPhone", template: product-showcase}
- {intent: "I've got a screenshot of the new settings page and want it to look polished on a laptop for launch day", template: product-showcase}

- {intent: "subtitle my selfie video TikTok style", template: social-captions}
- {intent: "I only have an mp3 of the podcast, can the words light up as they're spoken?", template: social-captions}

- {intent: "turn this folder of wedding pictures into a video with gentle zooms", template: photo-slideshow}
- {intent: "slideshow of the team offsite", template: photo-slideshow}
- {intent: "go through these twelve JPEGs of the apartment one after another", template: photo-slideshow}

- {intent: "show our drive from Lisbon to Prague with the towns we slept in", template: route-map}
- {intent: "把我从成都骑到拉萨的路线在地图上画出来", template: route-map}
- {intent: "two shots of the kitchen, old and remodelled, with a line sliding across between them", template: before-after}
- {intent: "老照片修复前后的效果对比", template: before-after}
- {intent: "tell festival-goers whether it'll be sunny or wet from Friday to Sunday", template: weather-forecast}
- {intent: "做个未来五天的天气预报", template: weather-forecast}
- {intent: "share my banana bread recipe", template: recipe-card}
- {intent: "红烧肉要准备哪些食材、各放多少、炖多久", template: recipe-card}
- {intent: "ask my students which planet is biggest, give four options, then show the right one", template: quiz-question}
- {intent: "出一道选择题让观众猜，几秒后揭晓答案", template: quiz-question}
- {intent: "two roommates texting back and forth about who ate the leftovers", template: chat-conversation}
- {intent: "八强到决赛，谁淘汰了谁，最后哪队夺冠", template: tournament-bracket}
- {intent: "five-minute countdown for my stream", template: countdown-timer}
- {intent: "中场休息十分钟，大屏上显示还剩多久", template: countdown-timer}
