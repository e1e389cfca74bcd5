# A feasibility study for an island's power supply.
language: en
domain: utilities
typeface: sans
facts:
  source: halsay-energy|rinnock-energy|torvay-energy
  published: 2024-06-25|2025-08-14|2026-02-26
  accent: b45309|0f766e|4338ca
  org: Halsay Community Energy|Rinnock Power Cooperative|Torvay Island Trust
  isle: Halsay|Rinnock|Torvay
  site: Gull Ridge; Black Moss; North Ness; Cairn Field|Raven Edge; Long Slack; Seal Point; Peat Hill|Storm Head; Whin Brae; Otter Bank; High Garth
  model: Aerin 500; Boreal 750; Corran 900|Skua 450; Tern 800; Gannet 950|Zephra 600; Mistra 700; Levan 850
  port: Kelderby; Ostmouth; Varn Harbour|Lunnick; Darrowport; Eskhaven|Marwick Quay; Holmsund Bay; Tressay
documents:
  - name: $source-feasibility-study
    title: <Wind Power for $isle|Replacing Diesel on $isle|A Wind and Battery Scheme for $isle>
    pages:
      - Why change:
          need: $isle has no cable to the mainland and makes its electricity from diesel. The <640|910|480> residents pay about <twice|three times|twice> the mainland price for it. This study asks whether one wind turbine and a battery could meet most of the demand, and where they should stand.
          blackout: The weakness of the present system was shown by the blackout of <January|December|February>. It had two causes. The main generator was stopped by <a cracked injector|a failed governor|a snapped belt>, a routine fault that the standby set exists to cover.
          demand:
            columns: Figure 1. Electricity used on $isle, megawatt hours
            rows: ["Winter; <920|1,310|700>", "Spring; <710|980|540>", "Summer; <580|860|610>", "Autumn; <790|1,120|590>"]
          step_a: The members have already begun to prepare. The bird survey was finished in <May 2023|October 2024|March 2025>, after a full year of monthly counts.
      - Candidate sites:
          sites:
            table: Table 1. The four sites
            head: Site; Wind speed; Owner; Turbine
            rows: ["$site1; <9.1|8.4|9.6> m/s; council; $model1", "$site2; <7.8|9.3|8.1> m/s; council; $model2", "$site3; <8.7|7.6|8.8> m/s; private estate; $model3", "$site4; <7.2|8.0|7.4> m/s; private estate; $model1"]
          track_a: A track to $site1 would cost <180,000|95,000|240,000> crowns, since it must <cross deep peat|bridge a stream|be cut into rock>. The turbine named for each site is the largest that its ground can bear.
          mast: The wind speeds come from a mast that was raised in <August 2022|January 2024|June 2025>. For one week its record showed <a sudden drop to zero in freezing fog and recovery at noon|a slow downward drift and a squeal in light airs|short gaps at night and a low voltage flag>. That week was left out of the averages.
          standby: On the night of the blackout the standby set also failed to start, because of <a flat battery|frozen fuel|a jammed relay>. The island was without power for <14|22|9> hours.
      - Costs:
          track_b: The track to $site2 is estimated at <125,000|160,000|110,000> crowns. The remaining sites lie beside the public road and need only a gateway.
          budget:
            bars: Figure 2. Estimated cost of the scheme, thousands of crowns
            rows: ["Turbine; <1,400|1,750|1,250>", "Battery; <620|840|560>", "Cabling; <310|270|390>", "Foundations; <240|330|210>"]
          share: With the battery proposed here, wind would supply <64|72|58> per cent of the island's electricity. Diesel would cover calm spells, and both generators would be kept in working order.
          shipping: Each maker delivers through its own port. The $model1 is shipped from $port1. The $model2 comes by barge from $port2. $port3 handles the $model3. All three can be landed at the island's slip on a high tide.
          birds: Nesting birds rule out building in summer at <$site1 and $site4|$site2 and $site3|$site1 and $site3>. The other two sites are clear of nests and could be worked all year.
      - Funding and next steps:
          grant: The regional fund awards grants by the share of electricity that comes from wind. A scheme below 60 per cent receives the Starter grant. From 60 to 74 per cent it receives the Standard grant. At 75 per cent or more it qualifies for the Flagship grant.
          step_b: The members voted to proceed in <November 2023|June 2023|January 2025>. The next task is to apply for planning consent, which is expected to take about a year. No contract will be signed before the grant is confirmed.
        Appendix on the wind record:
          quality: The mast's record was checked day by day against a lighthouse nearby. Suspect periods were compared with the patterns below, which the maker of the instruments supplies.
          patterns:
            table: Table 2. Faults of wind instruments
            head: Fault; Pattern in the record; Other sign
            rows: ["icing; sudden drop to zero; recovery at noon", "worn bearing; slow downward drift; squeal in light airs", "weak logger battery; short gaps at night; low voltage flag", "loose cable; random spikes; worse in gusts"]
questions:
  - geometry: forward-chain
    question: From which port would the turbine for <$site2|$site3|$site1> be shipped?
    answer: <$port2|$port3|$port1>
    crucial: [sites, shipping]
  - geometry: intersection
    question: Which site on $isle is owned by the council and also has nesting birds?
    answer: <$site1|$site2|$site1>
    crucial: [sites, birds]
  - geometry: comparison
    question: Which site has the cheaper track, $site1 or $site2?
    answer: <$site2|$site1|$site2>
    crucial: [track_a, track_b]
  - geometry: temporal
    question: "Which came first on $isle: the end of the bird survey, the raising of the mast or the members' vote?"
    answer: <the raising of the mast|the members' vote|the members' vote>
    crucial: [step_a, mast, step_b]
  - geometry: temporal
    question: In which month did the later of these happen on $isle, the end of the bird survey or the raising of the mast?
    answer: <May 2023|October 2024|June 2025>
    crucial: [step_a, mast]
  - geometry: causal
    question: Which two faults together caused the blackout on $isle?
    answer: <a cracked injector and a flat battery|a failed governor and frozen fuel|a snapped belt and a jammed relay>
    crucial: [blackout, standby]
  - geometry: abductive
    question: Which fault best explains the week that was left out of the record of the mast on $isle?
    answer: <icing|a worn bearing|a weak logger battery>
    crucial: [mast, patterns]
    supporting: [quality]
  - geometry: counterfactual
    question: Which grant would $isle receive if wind supplied a share of its electricity <six points lower|five points higher|five points higher> than proposed?
    answer: the <Starter|Flagship|Standard> grant
    crucial: [share, grant]
claims:
  - claim: <An undersea link brings power to $isle.|Homes on $isle depend on diesel generators.|$isle is cut off from any wider power grid.>
    label: <R|S|S>
    evidence: [need~cable]
  - claim: Winds over $site1 average <9.1|9.4|9.6> metres a second.
    label: <S|R|S>
    evidence: [sites~$site1]
  - claim: $isle endured a blackout of <14|22|19> hours.
    label: <S|S|R>
    evidence: [standby~hours]
  - claim: The turbine for $site2 would arrive from <$port2|$port1|$port2>.
    label: <S|R|S>
    evidence: [sites~$site2, shipping~$model2]
  - claim: <Most residents of $isle would be able to see the turbine from home.|The members' vote on $isle was unanimous.|The bird survey on $isle found a rare species of owl.>
    label: N
    evidence: [<need~residents|step_b~voted|step_a~survey>]
  - claim: The scheme proposed for $isle qualifies for the Standard grant.
    label: <S|S|R>
    evidence: [share~per cent, grant~Standard]
  - claim: Under this scheme <84|72|58>% of power on $isle comes from wind.
    label: <R|S|S>
    evidence: [share~per cent]
  - claim: <Reaching $site2 means spending roughly 125,000 crowns on a track.|Reaching $site2 means spending roughly 60,000 crowns on a track.|The battery for $isle would last twenty years.>
    label: <S|R|N>
    evidence: [<track_b~estimated|track_b~estimated|share~battery>]
general_knowledge:
  - - geometry: counterfactual
      question: If the wind blew twice as fast, how many times as much power would it carry?
      answer: eight times
      clues:
        - The power in the wind grows with the cube of its speed. Small differences between sites therefore matter.
        - Doubling a quantity makes its square four times as large and its cube eight times as large.
      claim: Wind that blows twice as fast carries four times the power.
      label: R
    - geometry: temporal
      question: Which was invented first, the lead-acid battery or the voltaic pile?
      answer: the voltaic pile
      clues:
        - The lead-acid battery was invented in 1859. The island's telephone exchange still relies on one.
        - The voltaic pile was invented in about 1800. Unlike a modern storage battery it could not be recharged.
      claim: Voltaic piles predate lead-acid batteries.
      label: S
  - - geometry: forward-chain
      question: What is the SI unit of the quantity that an ammeter measures?
      answer: the ampere
      clues:
        - An ammeter measures electric current. One was fitted to each feeder for this study.
        - The SI unit of electric current is the ampere, and that of resistance is the ohm.
      claim: Ammeter readings are given in ohms.
      label: R
    - geometry: comparison
      question: Which conducts electricity better, aluminium or copper?
      answer: copper
      clues:
        - Copper has an electrical conductivity of about 59 million siemens per metre. The buried cables use it.
        - Aluminium has an electrical conductivity of about 37 million siemens per metre. The overhead lines use it.
      claim: Copper conducts electricity better than aluminium.
      label: S
  - - geometry: intersection
      question: Which element is both a semiconductor and a constituent of quartz?
      answer: silicon
      clues:
        - Silicon and germanium are the best-known semiconductor elements. Solar panels were considered and set aside.
        - Quartz is made of oxygen and silicon. Veins of it make the island's rock slow to drill.
      claim: Quartz contains an element that is a semiconductor.
      label: S
    - geometry: causal
      question: Which two properties of a stream determine the power of a hydroelectric scheme?
      answer: head and flow
      clues:
        - The power of a hydroelectric scheme rises with the head, the height through which the water falls.
        - The power of a hydroelectric scheme also rises with the flow of water. The island's streams are too small.
      claim: The height through which water falls has no effect on hydroelectric power.
      label: R
