# A tea cooperative's production report in Chinese.
language: zh
domain: agriculture
typeface: sans
facts:
  source: wuyin-tea|qixia-tea|tingquan-tea
  published: 2023-12-11|2024-11-28|2025-12-08
  accent: 2f6b3c|7a4a1e|4d6b1f
  org: 雾隐岭茶叶合作社|栖霞坞茶业合作社|听泉谷茶农合作社
  place: 雾隐岭|栖霞坞|听泉谷
  year: 2023|2024|2025
  field: 青岩园; 竹溪园; 云顶园; 桐湾园|鹿鸣园; 石涧园; 松风园; 梅坡园|白沙园; 枫桥园; 望月园; 兰溪园
  tea: 雾芽; 岭春; 翠眉|霞尖; 坞绿; 金毫|泉露; 谷雪; 玉针
  shop: 东坪; 溪口; 老街|上村; 渡头; 南山|西垄; 桥头; 新圩
  buyer: 清和茶庄; 远帆商行; 半山茶馆|知味茶庄; 长汀商行; 临水茶馆|静远茶庄; 三禾商行; 松间茶馆
documents:
  - name: $source-production-report
    title: $year年茶叶生产报告
    pages:
      - 一、基本情况:
          intro: $org现有社员<186|243|157>户，经营四片茶园。今年<春季回暖较早|雨水总体充足|气温起伏较大>，干茶总产量<略高于|接近|略低于>去年。现将生产、加工和销售情况报告如下，请社员大会审议。
          fields:
            table: 表1 各茶园概况
            head: 茶园; 海拔; 坡向; 加工厂
            rows: ["$field1; <620|480|710>米; 南坡; $shop1", "$field2; <450|690|530>米; 南坡; $shop2", "$field3; <880|820|940>米; 北坡; $shop3", "$field4; <390|360|420>米; 北坡; $shop1"]
          pick_a: $field1于<3月18日|3月29日|3月25日>开采，采摘标准为一芽一叶。该园今年每亩产鲜叶<210|165|190>公斤，芽头整齐，品质稳定。
          loss_a: $field4今年减产约三成，原因有两个。一是<四月的冰雹|春季的干旱|五月的山洪>损伤了大批新梢，头轮茶几乎没有收成。
      - 二、管理与加工:
          pick_b: $field2于<3月24日|3月16日|4月2日>开采，每亩产鲜叶<175|220|235>公斤。该园去年冬天增施了菜籽饼肥，并在行间铺草保墒。
          organic: 目前通过有机认证的是<$field1和$field3|$field2和$field4|$field2和$field3>。其余两片茶园仍处在转换期，所产鲜叶单独存放、单独加工。
          leaves: 六月巡园时，技术员在$field3发现<叶缘焦枯卷曲，嫩梢生长停滞|叶片出现缺刻，枝上留有虫粪|叶背有白色疱斑，正面凹陷>。合作社随即组织防治，半个月后情况得到控制。
          output:
            columns: 图1 各月干茶产量（公斤）
            rows: ["三月; <420|510|260>", "四月; <1,380|1,620|1,150>", "五月; <960|1,140|890>", "六月; <540|630|470>", "七月; <310|380|290>"]
          labour: 采茶用工仍然紧张。今年高峰期共请采茶工<三百|四百|二百>余人，合作社统一安排食宿，并为每人购买了意外保险。
          brands: 三座加工厂各做一个产品。$shop1加工厂生产$tea1。$shop2加工厂生产$tea2。$tea3则出自$shop3加工厂，全部采用手工炒制。
      - 三、品质与销售:
          pick_c: $field3海拔最高，于<4月5日|4月8日|4月11日>开采。其茶样在秋季审评中得到<87|92|78>分，评语认为香气持久，但条索还不够匀整。
          prices:
            bars: 图2 各产品平均售价（元/公斤）
            rows: ["$tea1; <680|540|720>", "$tea2; <460|760|580>", "$tea3; <920|880|1,050>"]
          loss_b: $field4减产的第二个原因是<采茶工短缺|道路塌方|灌溉渠损坏>，二轮茶因此也受到损失。理事会决定从风险金中给予有关社员适当补助。
          plan: 明年计划改造低产茶园<六十|八十|五十>亩，更新一批杀青设备，并继续开办社员技术培训班。
      - 四、附录:
          buyers: 各产品均已签订包销合同。$tea1由$buyer1包销。$tea2由$buyer2包销。$buyer3包销全部$tea3，货款在年底前结清。
          grades: 茶样按审评得分定级。90分及以上的定为特级。80分至89分的定为一级。低于80分的定为二级，不得使用合作社的礼盒包装。
          pests:
            table: 表2 常见病虫害识别
            head: 病虫害; 主要症状; 其他症状
            rows: ["小绿叶蝉; 叶缘焦枯卷曲; 嫩梢生长停滞", "茶尺蠖; 叶片缺刻; 枝上有虫粪", "茶饼病; 叶背白色疱斑; 正面凹陷", "炭疽病; 成叶褐色大斑; 病叶易脱落"]
          advice: 社员发现上述症状，应先向技术员报告，不得自行用药。防治以修剪、诱虫板和生物制剂为主，用药记录须保存两年。
questions:
  - geometry: forward-chain
    question: 用<$field2|$field1|$field3>的鲜叶制成的产品由哪家商户包销？
    answer: <$buyer2|$buyer1|$buyer3>
    crucial: [fields, brands, buyers]
  - geometry: intersection
    question: $place的哪片茶园既位于南坡，又通过了有机认证？
    answer: <$field1|$field2|$field2>
    crucial: [fields, organic]
  - geometry: comparison
    question: $field1和$field2相比，哪片茶园每亩产鲜叶更多？
    answer: <$field1|$field2|$field2>
    crucial: [pick_a, pick_b]
  - geometry: temporal
    question: $field1、$field2和$field3之中，哪片茶园开采最早？
    answer: <$field1|$field2|$field1>
    crucial: [pick_a, pick_b, pick_c]
  - geometry: causal
    question: $field4今年减产是哪两个原因造成的？
    answer: <冰雹和采茶工短缺|干旱和道路塌方|山洪和灌溉渠损坏>
    crucial: [loss_a, loss_b]
  - geometry: abductive
    question: 哪种病虫害最能解释技术员六月在$field3发现的情况？
    answer: <小绿叶蝉|茶尺蠖|茶饼病>
    crucial: [leaves, pests]
    supporting: [advice]
  - geometry: counterfactual
    question: 假如$field3的茶样在审评中<多得5分|少得15分|多得5分>，会被定为哪一级？
    answer: <特级|二级|一级>
    crucial: [pick_c, grades]
  - geometry: comparison
    question: $shop1加工厂和$shop2加工厂相比，哪一座的产品平均售价更高？
    answer: <$shop1|$shop2|$shop1>加工厂
    crucial: [brands, prices]
general_knowledge:
  - - geometry: temporal
      question: 二十四节气中，排在春分之后、谷雨之前的是哪个节气？
      answer: 清明
      clues:
        - 春分在3月21日前后，清明在4月5日前后，这段时间采制的茶最受市场欢迎。
        - 谷雨在4月20日前后，立夏在5月6日前后，此后鲜叶逐渐变得粗老。
    - geometry: forward-chain
      question: 出产西湖龙井的城市是哪个省的省会？
      answer: 浙江
      clues:
        - 西湖龙井产于杭州，其炒制手法是合作社培训的内容之一。
        - 杭州是浙江的省会，福州是福建的省会，两地每年都举办茶叶展会。
  - - geometry: counterfactual
      question: 假如做绿茶的鲜叶跳过杀青，揉捻后充分氧化，会制成哪一类茶？
      answer: 红茶
      clues:
        - 绿茶靠杀青阻止鲜叶氧化；若跳过杀青并任其充分氧化，得到的便是全发酵茶。
        - 全发酵茶称为红茶，半发酵茶称为乌龙茶，合作社正在少量试制。
    - geometry: causal
      question: 茶汤的苦味和涩味主要是哪两类物质造成的？
      answer: 咖啡碱和茶多酚
      clues:
        - 咖啡碱是茶汤苦味的重要来源，在嫩芽中含量较高。
        - 茶多酚是茶汤涩味的主要来源，在夏茶中含量较高。
  - - geometry: abductive
      question: 晴朗的春夜过后，叶面结有白色冰晶，嫩芽随后变褐，这是哪种灾害？
      answer: 霜冻
      clues:
        - 叶面结有白色冰晶、嫩芽随后变褐，说明夜间叶面温度降到了零度以下。
        - 生长季节里植株温度降到零度以下而受害，称为霜冻，低洼处最易发生。
    - geometry: intersection
      question: 中国哪个省级行政区既与越南接壤，又与缅甸接壤？
      answer: 云南
      clues:
        - 与越南接壤的省级行政区是广西和云南，两地都有茶叶边境贸易。
        - 与缅甸接壤的省级行政区是西藏和云南，合作社正在了解当地的销路。
