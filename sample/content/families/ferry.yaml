# A ferry company's annual report. sample/README.md explains the notation.
language: en
domain: transport
typeface: sans
facts:
  source: skerrow-ferries|tarnmouth-line|vellan-packets
  published: 2024-04-18|2025-03-27|2026-04-09
  accent: 1f5f8b|1b6f6a|3d4a8f
  org: Skerrow Sound Ferries|Tarnmouth Island Line|Vellan Strait Packets
  year: 2023|2024|2025
  ship: Marigold; Petrel; Halcyon; Sandpiper|Fulmar; Bramble; Curlew; Larkspur|Teasel; Kittiwake; Samphire; Dunlin
  isle: Orrasay; Hethra; Calvey; Norrin|Brenhay; Sulmey; Ardlo; Keswin|Morvith; Ellary; Trevoy; Gannock
  yard: Dunmarrow; Kelsport; Ravenquay|Oxhithe; Pellwick; Stanmouth|Corlhaven; Wendock; Ashlade
  fault: a worn shaft bearing; a fouled propeller; a blocked cooler|a blocked cooler; a worn shaft bearing; a fouled propeller|a fouled propeller; a blocked cooler; a worn shaft bearing
  part: ramp winch|hydraulic pump|hinge pin
documents:
  - name: $source-annual-report
    title: Annual Report $year
    pages:
      - The year in review:
          intro: <$org links four islands with the mainland under a public service contract.|This is the directors' account of $year at $org, which serves four islands.|Four island communities depend on $org for food, fuel, post and visitors.> Traffic <grew for a third year|held steady after a wet summer|recovered strongly>, and <96.1|94.8|93.5> per cent of sailings arrived on time. Online booking <opened in March|went live in September|began in June>.
          routes: Each vessel kept to one route throughout the year. $ship1 worked the $isle1 crossing, the shortest of the four. The $isle2 crossing was <worked|served|covered> by $ship2. $ship3 took the exposed run to $isle3, and $ship4 sailed to $isle4.
          traffic:
            bars: Figure 1. Passengers by route, thousands
            rows: ["$isle1; <212|148|96>", "$isle2; <134|231|171>", "$isle3; <88|102|204>", "$isle4; <47|63|58>"]
          pier_a: The pier at $isle1 was rebuilt in the spring at a cost of <3.4|1.9|2.7> million crowns. It now has a covered walkway and a waiting room that stays open until the last boat.
      - The fleet:
          fleet:
            table: Table 1. Vessels in service at the end of $year
            head: Vessel; Built; Cars; Propulsion
            rows: ["$ship1; <1998|2003|1995>; <44|36|28>; diesel", "$ship2; <2016|2019|2014>; <32|52|46>; hybrid", "$ship3; <2020|2015|2021>; <26|30|54>; hybrid", "$ship4; <1989|1992|2001>; <12|18|16>; diesel"]
          refits: Three vessels went into dry dock. $ship1 was refitted at the $yard1 yard, which renewed her car deck. The $yard2 yard refitted $ship2 and <replaced her seating|repainted her hull|rewired her bridge>. $ship3 had her refit at $yard3. All three were back before the summer timetable.
          symptoms: In October the crew of $ship4 logged <a rumble that rose with speed and metal flakes in the oil|a high exhaust temperature and a weak flow of water overboard|a loss of two knots and heavy vibration when going astern>. She finished the day's sailings and was repaired at her berth overnight.
          closure: The $isle3 service was suspended for <six|nine|five> days in November. Unusually low tides put the old slipway out of reach, which would not have mattered had defect <D14|D27|D31> not closed the linkspan in the same week.
          freight: A night freight sailing <was added in July|began in February|was introduced in October>, taking lorries off the busiest morning departures. Hauliers have asked for it to continue.
      - Passengers and piers:
          access: Passenger lifts are fitted on $ship1 and $ship3. On the other vessels the crew help travellers who cannot use stairs to a lounge on the car deck. Contactless payment <followed on every route in November|reached every route in May|was accepted on board from January>.
          pier_b: Rebuilding the pier at $isle4 cost <2.2|2.8|4.1> million crowns, <most of it for new piles|including a longer breakwater|a third of it met by the island council>. The contractor worked between sailings, so the island kept its service.
          contract: The contract pays a bonus that depends on punctuality. At 92 per cent of sailings on time or better the bonus is <40,000|55,000|30,000> crowns. At 97 per cent or better it rises to <90,000|120,000|75,000> crowns. Below 92 per cent the company earns nothing extra.
        Outlook:
          outlook: <The directors expect traffic to level off next year.|Fuel remains the largest uncertainty in next year's budget.|Bookings for next summer are ahead of last year's.> Tenders will be invited for a vessel to replace $ship4, and the islands will be consulted on the winter timetable before any change is made. Fares for residents will <be frozen|rise with inflation|be reviewed in the autumn>.
      - Engineering appendix:
          guide_intro: The chief engineer keeps a short guide to the faults most often met in the fleet. Crews consult it before they call for help from the shore, and record what they saw and heard in the deck log.
          guide:
            table: Table 2. Guide to common machinery faults
            head: Fault; First sign; Second sign
            rows: ["worn shaft bearing; rumble rising with speed; metal flakes in oil", "fouled propeller; loss of speed; vibration going astern", "blocked cooler; high exhaust temperature; weak flow overboard", "air in fuel line; uneven idling; stalling under load"]
          defects: Three shore defects were recorded. Defect <D09|D22|D26> was a cracked fender at $isle2. Defect <D14|D27|D31> was a seized $part, for which a spare had to be made. Defect <D18|D30|D35> was a failed floodlight at the mainland terminal.
          lost:
            columns: Figure 2. Sailings cancelled, by quarter
            rows: ["Q1; <61|48|72>", "Q2; <14|19|11>", "Q3; <9|22|16>", "Q4; <83|97|66>"]
questions:
  - geometry: forward-chain
    question: <Which yard refitted the vessel that works the $isle2 crossing?|At which yard was the vessel on the $isle1 crossing refitted?|Where did the vessel that runs to $isle3 have her refit?>
    answer: <$yard2|$yard1|$yard3>
    crucial: [routes, refits]
  - geometry: forward-chain
    question: In which year was the vessel on the route with the most passengers at $org built?
    answer: <1998|2019|2021>
    crucial: [traffic, routes, fleet]
  - geometry: intersection
    question: Which vessel of $org has both hybrid propulsion and a passenger lift?
    answer: $ship3
    crucial: [fleet, access]
  - geometry: comparison
    question: Which pier cost more to rebuild, the one at $isle1 or the one at $isle4?
    answer: <$isle1|$isle4|$isle4>
    crucial: [pier_a, pier_b]
  - geometry: temporal
    question: "Which did $org introduce first: online booking, night freight or contactless payment?"
    answer: <online booking|night freight|contactless payment>
    crucial: [intro, freight, access]
  - geometry: causal
    question: The failure of which part, together with low tides, caused the $isle3 service to be suspended?
    answer: the $part
    crucial: [closure, defects]
  - geometry: abductive
    question: Which fault best explains what the crew of $ship4 logged in October?
    answer: $fault1
    crucial: [symptoms, guide]
    supporting: [guide_intro]
  - geometry: counterfactual
    question: What bonus would $org have earned if punctuality had been <two|one|four> percentage <points|point|points> higher?
    answer: <90,000|55,000|75,000> crowns
    crucial: [intro, contract]
claims:
  - claim: $org ran <96.1|97.8|93.5>% of its $year sailings punctually.
    label: <S|R|S>
    evidence: [intro~per cent]
  - claim: The ferry serving $isle2 had her refit at <$yard1|$yard2|$yard2>.
    label: <R|S|S>
    evidence: [routes~$isle2, refits~$ship2]
  - claim: The vessel $ship3 has room for <26|30|45> cars.
    label: <S|S|R>
    evidence: [fleet~$ship3]
  - claim: More was spent on the pier at $isle1 than on the pier at $isle4.
    label: <S|R|R>
    evidence: [pier_a~million, pier_b~million]
  - claim: Anyone aboard <$ship1|$ship3|$ship2> can take a lift between decks.
    label: <S|S|R>
    evidence: [access~lifts]
  - claim: <The night freight sailing of $org made a profit.|Most tickets of $org are now sold online.|Hauliers pay a lower fare on the night freight sailing of $org.>
    label: N
    evidence: [<freight~night|intro~Online|freight~night>]
  - claim: November brought a <six|three|five>-day halt to $isle3 sailings.
    label: <S|R|S>
    evidence: [closure~suspended]
  - claim: <The $isle2 route carried 134 thousand passengers.|The replacement for $ship4 will run on batteries.|The $isle4 route carried 58 thousand passengers.>
    label: <S|N|S>
    evidence: [<traffic~$isle2|outlook~Tenders|traffic~$isle4>]
general_knowledge:
  - - geometry: forward-chain
      question: What colour is the navigation light on the side of a ship that is on the left when facing the bow?
      answer: red
      clues:
        - The left side of a ship, facing the bow, is called port. Announcements on board use this word.
        - At night a ship shows a red light to port and a green light to starboard.
      claim: After dark, ships carry green lights on their left.
      label: R
    - geometry: comparison
      question: Which is longer, a statute mile or a nautical mile?
      answer: a nautical mile
      clues:
        - A nautical mile is 1,852 metres. Crossings are measured in this unit.
        - A statute mile is about 1,609 metres. Road signs at the terminals use it.
      claim: Nautical miles are longer than statute miles.
      label: S
  - - geometry: causal
      question: The gravity of which two bodies causes the tides?
      answer: the Moon and the Sun
      clues:
        - The gravity of the Moon is the main cause of the tides. Timetables shift with it from day to day.
        - The gravity of the Sun also raises tides, a little under half as strongly.
      claim: Both the Moon and the Sun help to raise the tides.
      label: S
    - geometry: temporal
      question: Which opened to shipping first, the Panama Canal or the Suez Canal?
      answer: the Suez Canal
      clues:
        - The Panama Canal opened to shipping in 1914. Engine parts from the Pacific reach us through it.
        - The Suez Canal opened to shipping in 1869. Delays there held up a delivery of seats this year.
      claim: Panama had its ship canal earlier than Suez did.
      label: R
  - - geometry: abductive
      question: A wet steel plate has grown thinner and is covered in reddish-brown flakes. Which process explains this?
      answer: rusting
      clues:
        - Reddish-brown flakes on steel are iron oxide. Deck crews chip them away each spring.
        - Rusting turns iron into iron oxide in the presence of water and oxygen, and slowly thins a plate.
      claim: Rusting makes wet steel flake and turn brown.
      label: S
    - geometry: counterfactual
      question: If a ship floated in fresh water instead of sea water, how would she sit in the water?
      answer: lower
      clues:
        - Fresh water is less dense than sea water. The difference is about one part in forty.
        - A ship sits lower in water that is less dense, because she must displace more of it.
      claim: A ship floats higher in fresh water than in the sea.
      label: R
