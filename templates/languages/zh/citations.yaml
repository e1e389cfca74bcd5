"Do the URLs that an answer cites exist?": 答案所引用的网址是否存在？
"Each row has the item's `id` and an `answer` in plain text or Markdown, with its sources as URLs that start with `http://` or `https://`. The output of DeepResearch Bench (`id`, `article`) is read as it is. `proofboard links FILE` checks the URLs before you submit. With `--correct` it has your model mend the bad ones, and adds `first_answer`, which is optional and changes no score.": 每行包含题目的 `id` 和纯文本或 Markdown 格式的 `answer`，来源须写成以 `http://` 或 `https://` 开头的网址。DeepResearch Bench 的输出（`id`、`article`）可直接读取。提交前可用 `proofboard links FILE` 检查网址。加上 `--correct` 可让你的模型修正问题网址，并写入 `first_answer`；该字段可选，不影响任何分数。
"These scores say whether a cited page exists, and not whether it supports the answer.": 这些分数只说明被引用的页面是否存在，不说明它是否支持该答案。
"Sound": 引用可靠
"The share of items with no hallucinated URL, and enough live ones that the entry does not cite all over.": 没有虚构网址，且有足够多未被该条目反复引用的有效网址的题目比例。
"Live": 有效
"Hallucinated": 虚构
"The share of URLs that do not exist and were never archived.": 不存在且从未被存档的网址比例。
"Stale": 失效
"The share of URLs that are gone, but were archived or once found live.": 已不存在，但有存档副本或曾被查为有效的网址比例。
"Non-resolving": 无法访问
"The share of URLs that are hallucinated or stale.": 虚构或失效的网址比例。
"Unknown": 未知
"The share of URLs whose check showed nothing either way.": 检查后仍无法判定的网址比例。
"URLs per answer": 每个答案的网址数
"The mean number of distinct URLs. An item with no answer has none.": 不同网址的平均个数。未作答的题目按零计。
"Cited URLs": 引用的网址
"Cited URLs of {title}": "{title}：引用的网址"
"It answers, after any redirects.": 跟随重定向后可正常访问。
"It is gone, but the Wayback Machine has a copy, or an earlier round found it live.": 已不存在，但 Wayback Machine 存有副本，或在之前的某一轮检查中有效。
"It does not exist, and the Wayback Machine has no copy.": 不存在，且 Wayback Machine 没有副本。
"The check showed nothing either way, as when a site turns robots away.": 检查无法判定，例如网站拒绝自动访问。
"URLs": 网址数
"Domain": 域名
"Answers": 答案数
"Repeated": 重复引用
"No entry cites a URL.": 没有条目引用网址。
"The URLs were checked on {date}, in round {round}.": 网址于 {date} 检查（第 {round} 轮）。
"The URLs were checked from {first} to {last}, in round {round}.": 网址于 {first} 至 {last} 检查（第 {round} 轮）。
"States by entry": 各条目的网址状态
"On all items. A URL counts once in each answer that cites it. A live page is repeated if more than {limit} of the entry's answers cite it, and then makes none of them sound.": 基于全部题目。同一网址在每个答案中只计一次。若一个有效页面被该条目超过 {limit} 个答案引用，即算重复引用，不能使其中任何答案成为引用可靠。
"Number of citations against their reliability": 引用数量与可靠性
"Entries that cite the most come first. Non-resolving URLs are the hallucinated and the stale, in percent, with 95% intervals.": 引用最多的条目排在前面。无法访问的网址包括虚构和失效两类，以百分比表示，附 95% 区间。
"URLs in the answer": 答案中的网址数
"The answers of all entries, by how many URLs they cite.": 所有条目的答案，按引用网址的个数分组。
"States by domain": 各域名的网址状态
"Most cited domains": 被引用最多的域名
"The most cited domains, over all entries: {shown} of {count}.": 所有条目引用最多的域名：共 {count} 个，显示 {shown} 个。
"Domains with bad URLs": 含问题网址的域名
"The domains with the most hallucinated and stale URLs.": 虚构和失效网址最多的域名。
"Bad URLs": 问题网址
"They are shown as text, since anybody could register them. The Wayback Machine has not seen every page, so a short-lived one can pass for hallucinated.": 这些网址可能被任何人注册，因此只以文本显示。Wayback Machine 并未收录所有页面，存在时间很短的页面可能被判为虚构。
"{entry}: {hallucinated} hallucinated, {stale} stale": "{entry}：虚构 {hallucinated} 个，失效 {stale} 个"
"Items: {ids}": 题目：{ids}
"Archived copy": 存档副本
"No URL is hallucinated or stale.": 没有虚构或失效的网址。
"no such host": 主机不存在
"no such host (after a redirect)": 主机不存在（重定向之后）
"arXiv 2604.03173": arXiv 2604.03173
"Too few live URLs": 有效网址太少
"Hallucinated URL": 含虚构网址
"Archived at {url}": 存档于 {url}
"Redirects to {url}": 重定向至 {url}
"Cited in too many answers to count": 被太多答案引用，不计入
"It cites no URL.": 没有引用任何网址。
"Live on {date}": "{date} 时有效"
"A sound answer has no hallucinated URL, and cites {0} or more live pages. A page does not count if more than {1} of the entry's answers cite it. A file with more than {2} URLs in one answer is refused.": 引用可靠的答案不含虚构网址，且至少引用 {0} 个有效页面。被同一条目超过 {1} 个答案引用的页面不计入。若某个答案含有超过 {2} 个网址，整个文件会被拒绝。
"Of the {urls} URLs that the entries cite, {share}% lead to no page and have no archived copy.": "各条目引用的 {urls} 个 URL 中，有 {share}% 既打不开页面，也没有存档副本。"
"The counts of URLs on this page are those of each entry's first run.": 本页的网址数量取自各条目的第一次运行。
"Before and after correction": 修正前后
"These entries also gave their first answers, from before the system was told of its bad URLs. The board checks the URLs of both, but that an answer came first is the team's own word. No rank rests on it.": 这些条目还提交了初始答案，即系统得知问题网址之前的答案。榜单会检查两个答案中的网址，但初始答案是否确为最初所写，仅凭团队自述。名次与它无关。
"Non-resolving URLs in percent, with 95% intervals. The change is in points, and paired by item. Deleting every link also leaves no bad URL, so read them with the live ones.": 无法访问的网址以百分比表示，附 95% 区间。变化以百分点计，按题目配对。删去所有链接同样不会留下问题网址，因此请结合有效网址数来看。
"On so few items the intervals are approximate.": 题目太少，区间只是近似值。
"Non-resolving before": 修正前 无法访问
"Non-resolving after": 修正后 无法访问
"Live URLs": 有效网址数
"Kept": 保留
"Replaced": 替换
"no URLs": 没有网址
"{entry} cites fewer live URLs than it did at first: {after}, down from {before}.": "{entry} 引用的有效网址比最初少：从 {before} 个降至 {after} 个。"
"{entry} removed every URL, live ones included.": "{entry} 删去了所有网址，包括有效的网址。"
"A first answer's bad URL is kept if the final answer still cites it. Of the others, one is replaced for each URL that is new in that answer, whatever its state, and the rest are dropped. An answer that came with no first one counts as unchanged.": 初始答案中的问题网址，若最终答案仍在引用，算作保留。其余的问题网址中，该答案每新增一个网址（无论其状态），就有一个算作替换，剩下的算作删除。未附初始答案的答案视为没有改动。
"Bad URLs of the first answer, as the team gave it": 初始答案（团队自述）中的问题网址
"Still cited": 仍在引用
"No longer cited": 不再引用
"<b>This version came with recorded checks, which the board did not make.</b>": "<b>此版本附带事先记录的检查结果，并非由本榜单检查所得。</b>"
