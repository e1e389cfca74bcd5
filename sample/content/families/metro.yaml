# A metro operator's annual report in Chinese, with its maintenance rules.
language: zh
domain: transport
typeface: sans
facts:
  source: lanxi-metro|yunpu-metro|qinglu-metro
  published: 2024-03-20|2025-04-15|2026-03-30
  accent: b3261e|1d5fa8|19735a
  org: 岚汐市轨道交通公司|云浦湾地铁公司|青麓城轨道集团
  city: 岚汐|云浦湾|青麓城
  year: 2023|2024|2025
  line: 海棠线; 银杏线; 白鹭线; 松涛线|芙蓉线; 云雀线; 翠竹线; 星湾线|丹枫线; 玉兰线; 青石线; 望江线
  depot: 柳湾; 石桥; 北岭|沙洲; 梅岗; 东屿|枫坪; 鹤塘; 南坞
  stop: 钟楼站; 渔港站; 书院站; 花市站|灯塔站; 盐仓站; 学府站; 榕树站|古渡站; 茶亭站; 会展站; 竹园站
documents:
  - name: $source-annual-report
    title: $year年度运营报告
    pages:
      - 一、运营概况:
          intro: $org现有四条线路，全年<运营总体平稳|客流稳步回升|服务水平持续改善>，列车正点率为<98.6|99.1|97.8>%。本报告向市民说明一年来的客流、车站改造和安全情况，所列数据均截至十二月底。扫码乘车于<三月|八月|五月>开通。
          depots: 各线列车夜间分别回段检修。$line1的列车停放在$depot1车辆段。$line2由$depot2车辆段负责。$line3和$line4共用$depot3车辆段，两线之间设有联络线。
          riders:
            bars: 图1 各线路日均客流（万人次）
            rows: ["$line1; <32|21|18>", "$line2; <24|38|27>", "$line3; <15|17|35>", "$line4; <9|12|11>"]
          work_a: $stop1的改造历时<14|9|16>个月，站厅面积扩大近一倍，早高峰进站排队时间明显缩短。施工期间车站照常开放。
      - 二、车站与服务:
          stops:
            table: 表1 主要车站情况
            head: 车站; 类型; 出入口; 站台形式
            rows: ["$stop1; 换乘站; <8|6|7>个; 岛式", "$stop2; 换乘站; <5|9|6>个; 侧式", "$stop3; 普通站; <4|3|5>个; 岛式", "$stop4; 普通站; <2|4|3>个; 侧式"]
          work_b: $stop2的改造历时<11|13|10>个月，主要工程是更换自动扶梯和加装站台门。周末夜间加班车自<六月|二月|十月>起开行，受到沿线商户欢迎。
          flood_a: 七月，$stop4因站厅进水关闭<六|九|四>小时。事故由两个原因共同造成，其一是<排水泵故障|雨水管堵塞|挡水板变形>，致使出入口的积水越积越深。
          noise: 九月，$line3司机报告一列车出现<有节奏的敲击声，且随车速加快|制动距离变长，并伴有焦糊气味|车顶火花增多，且网压波动>的情况。该车当即退出运营，乘客换乘后续列车。
          survey: 年度问卷共收回<六千|八千|五千>余份。乘客最满意的是车厢整洁，意见最集中的是换乘距离较长和高峰时段拥挤。
      - 三、安全与展望:
          nursing: 目前设有母婴室的车站为<$stop2和$stop3|$stop1和$stop4|$stop2和$stop4>，其余车站将在三年内陆续补建。失物招领平台于<九月|十一月|一月>上线。
          flood_b: 调查认定，$stop4进水的另一个原因是<施工围挡倒塌|河堤渗漏|消防水管破裂>，大量来水因此涌向出入口。公司已对全部地下车站开展排查。
          faults:
            columns: 图2 各季度五分钟以上延误（次）
            rows: ["一季度; <7|4|11>", "二季度; <5|6|8>", "三季度; <12|9|15>", "四季度; <4|3|6>"]
          outlook: 明年公司将缩短$line1的高峰行车间隔，并启动$line4延长段的前期研究。票价保持不变，老年人和学生的优惠办法继续执行。
  - name: $source-maintenance-rules
    title: 车辆检修与考核规程
    pages:
      - 一、总则:
          purpose: 本规程适用于$org所属各车辆段。检修工作坚持预防为主，凡未经检验合格的列车，一律不得上线运营。各段可以制定实施细则，但标准不得低于本规程。
          levels:
            table: 表1 检修等级
            head: 等级; 周期; 停运时间
            rows: ["日检; 每天; 2小时", "月检; 每月; 1天", "架修; 每五年; 25天", "大修; 每十年; 40天"]
          records: 每次检修均须填写记录，由作业人员和检验人员分别签字。更换下来的零件应当挂牌保存三个月，以备追查。记录保存至车辆报废为止。
          tools: 量具每半年校准一次。作业结束后应清点工具，数目不符时列车不得出库。
      - 二、故障判断:
          report: 司机发现异常后，应立即向调度报告现象和发生地点。检修人员对照下表作出初步判断，再入库检查确认。
          signs:
            table: 表2 常见故障及其表现
            head: 故障; 主要表现; 伴随现象
            rows: ["车轮擦伤; 有节奏的敲击声; 随车速加快", "闸片过热; 制动距离变长; 焦糊气味", "受电弓磨损; 车顶火花增多; 网压波动", "空气弹簧漏气; 车体倾斜; 压缩机频繁启动"]
          repeat: 同一列车在三十天内两次出现相同故障的，应当扣车分析，查明原因后方可恢复使用。涉及走行部和制动系统的故障，须在当天上报公司安全部门。
          hours:
            bars: 图1 各类作业的平均工时（小时）
            rows: ["车轮镟修; <6|7|5>", "更换闸片; <3|2|4>", "更换滑板; <2|3|2>", "更换弹簧; <8|9|7>"]
      - 三、分工与考核:
          bases:
            table: 表3 各车辆段概况
            head: 车辆段; 停车能力; 启用年份
            rows: ["$depot1; <36|28|42>列; <2009|2012|2008>年", "$depot2; <24|44|30>列; <2014|2016|2013>年", "$depot3; <48|52|56>列; <2018|2020|2019>年"]
          rating: 公司按全年列车正点率评定考核等级。正点率达到99%的，评为优秀。达到98%而低于99%的，评为良好。低于98%的，评为合格，并须提交改进方案。
          training: 检修人员每年接受不少于<四十|六十|四十八>学时的培训。新入职人员须跟班实习半年，通过实际操作考试后才能独立作业。本规程每三年修订一次。
questions:
  - geometry: forward-chain
    question: 负责<$line2|$line1|$line3>列车的车辆段是哪一年启用的？
    answer: <2014|2012|2019>年
    crucial: [depots, bases]
  - geometry: intersection
    question: $city的哪座车站既是换乘站，又设有母婴室？
    answer: <$stop2|$stop1|$stop2>
    crucial: [stops, nursing]
  - geometry: comparison
    question: $stop1和$stop2相比，哪座车站的改造历时更长？
    answer: <$stop1|$stop2|$stop1>
    crucial: [work_a, work_b]
  - geometry: temporal
    question: $city的扫码乘车、夜间加班车和失物招领平台，哪一项最早推出？
    answer: <扫码乘车|夜间加班车|失物招领平台>
    crucial: [intro, work_b, nursing]
  - geometry: causal
    question: $stop4进水是哪两个原因共同造成的？
    answer: <排水泵故障和施工围挡倒塌|雨水管堵塞和河堤渗漏|挡水板变形和消防水管破裂>
    crucial: [flood_a, flood_b]
  - geometry: abductive
    question: 哪种故障最能解释$line3司机九月报告的情况？
    answer: <车轮擦伤|闸片过热|受电弓磨损>
    crucial: [noise, signs]
    supporting: [report]
  - geometry: counterfactual
    question: 假如$city的列车正点率再<高|低|高>0.5个百分点，考核等级会是什么？
    answer: <优秀|良好|良好>
    crucial: [intro, rating]
  - geometry: forward-chain
    question: $city日均客流最大的线路，其车辆段的停车能力是多少列？
    answer: <36|44|56>列
    crucial: [riders, depots, bases]
general_knowledge:
  - - geometry: temporal
      question: 巴黎地铁和伦敦地铁，哪一个开通得更早？
      answer: 伦敦地铁
      clues:
        - 巴黎地铁于1900年开通，以车站密集著称，是本市规划线网时的参考之一。
        - 伦敦地铁于1863年开通，起初由蒸汽机车牵引，其老站改造经验值得借鉴。
    - geometry: comparison
      question: 标准轨和米轨相比，哪一种轨距更宽？
      answer: 标准轨
      clues:
        - 标准轨的轨距为1435毫米，本市各条线路均采用这一轨距。
        - 米轨的轨距为1000毫米，多见于山区铁路，本市旧货运线也曾使用。
  - - geometry: forward-chain
      question: 世界上第一条地铁所在的城市位于哪条河的河畔？
      answer: 泰晤士河
      clues:
        - 世界上第一条地铁建在伦敦。公司今年举办的地铁历史展即从这里讲起。
        - 伦敦位于泰晤士河畔，巴黎位于塞纳河畔，两地都积累了修建过江隧道的经验。
    - geometry: abductive
      question: 钢轨夏天变长、冬天变短，轨缝随之变化，这是什么现象？
      answer: 热胀冷缩
      clues:
        - 钢轨夏天变长、冬天变短，轨缝随之变化，说明其长度随温度升降而增减。
        - 物体的尺寸随温度升高而增大、随温度降低而减小，称为热胀冷缩。
  - - geometry: counterfactual
      question: 假如列车的速度加倍，它的动能会变为原来的几倍？
      answer: 四倍
      clues:
        - 列车的动能与速度的平方成正比，因此进站前必须提早制动。
        - 一个量加倍后，它的平方变为原来的四倍，立方变为原来的八倍。
    - geometry: intersection
      question: 哪座城市既是中国的直辖市，又位于长江上游？
      answer: 重庆
      clues:
        - 中国的直辖市有北京、天津、上海和重庆，四市均已建成轨道交通网络。
        - 长江上游的沿江城市有宜宾、泸州和重庆等，当地的山地施工经验可供参考。
