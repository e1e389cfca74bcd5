"Every entry brings {0} runs of each item, which a row's field run numbers from 1. A score is the mean over the runs, and a missing run scores 0.": 每个参赛系统对每道题提交 {0} 次运行，由每行的 run 字段从 1 起编号。得分是各次运行的平均值，缺少的运行计 0 分。
"The task's own page shows the first run.": 任务专页显示的是第一次运行。
"With {0} of an item's {1} runs drawn at random, the chance that at least one has full marks by {2}.": 从一道题的 {1} 次运行中随机抽取 {0} 次，至少一次按 {2} 得满分的概率。
"With {0} of an item's {1} runs drawn at random, the chance that all have full marks by {2}.": 从一道题的 {1} 次运行中随机抽取 {0} 次，每次都按 {2} 得满分的概率。
"Runs differ": 各次运行不一致
"Run {number}": 第 {number} 次运行
"Runs {numbers}": 第 {numbers} 次运行
"The spread between runs": 各次运行之间的波动
"The spread between runs, {split}": 各次运行之间的波动，{split}
"The standard deviation of the runs' own scores, with the lowest and the highest. It is no interval: those allow for other items.": 各次运行得分的标准差，以及最低分和最高分。它不是置信区间：置信区间考虑的是换一批题目的影响。
