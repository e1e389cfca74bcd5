# An investigation of a water supply incident, with the operating manual that it relies on.
language: en
domain: utilities
typeface: serif
facts:
  source: harrowmere-water|ostley-water|brackenfold-water
  published: 2024-09-12|2025-06-03|2025-12-15
  accent: 7a2e2e|34495e|5b4a1f
  org: Harrowmere Water|Ostley Vale Water|Brackenfold Water Board
  works: Fenny Lode|Cold Ashen|Withy Cross
  area: Millgate; Upper Sarn; Tolland; Eastmoor|Quarrendon; Lathe End; Pinfold; Saxby Green|Nether Hallow; Copley; Rushmead; Dray Hill
  tank: Beacon; Crowtree; Longbarrow|Gallows; Hartop; Windle|Kestrel; Oldfield; Thornber
  day: 14 May|9 February|21 August
  alarm: turbidity alarm|level alarm|flow alarm
documents:
  - name: $source-incident-report
    title: Investigation of the $works Incident
    pages:
      - Summary:
          summary: On $day <cloudy water left|poorly filtered water entered supply from|the quality of the water fell sharply at> the $works treatment works. Customers in four districts were told to boil their water for <30|44|20> hours. Nobody is known to have fallen ill. This report sets out what happened and why, and does not seek to assign blame.
          cause_a: Two things had to go wrong together. The first was <a landslip|a cloudburst|a bank collapse> upstream, which loaded the river with silt overnight. The works is designed to cope with such water if its intake is closed in time.
          intake: The duty operator closed the intake at <06.40|05.15|08.20>, on seeing the colour of the settling tanks. Before that the operator had noted <a sudden fall in head loss and sand in the outlet|a rapid rise in head loss and mudballs on the surface|bubbles rising through the bed and a short filter run> at filter <3|2|5>.
          calls:
            bars: Figure 1. Complaints received, by district
            rows: ["$area1; <184|71|96>", "$area2; <92|203|44>", "$area3; <57|118|167>", "$area4; <23|36|81>"]
      - The network:
          supply: Treated water is held in three service reservoirs. $area1 is supplied from $tank1 reservoir. $area2 draws on $tank2 reservoir. $tank3 reservoir feeds both $area3 and $area4, through a single trunk main.
          mains:
            table: Table 1. The affected districts
            head: District; Homes; Mains; Pressure
            rows: ["$area1; <2,140|1,380|960>; cast iron; gravity", "$area2; <1,260|2,720|1,540>; cast iron; pumped", "$area3; <880|1,050|2,310>; plastic; pumped", "$area4; <430|610|720>; plastic; gravity"]
          flush_a: Flushing the mains of $area1 took <11|7|16> hours. Crews worked outward from the reservoir and opened each hydrant until it ran clear.
          notice: The boil notice was issued at <09.05|07.50|07.35> by text message and local radio. Bottled water was taken to every customer on the priority register before nightfall.
      - Findings:
          cause_b: The second cause lay in the control room. The $alarm had been muted during maintenance the week before and was never restored, so the change in the river went unnoticed for <four|three|five> hours.
          regulator: The regulator was informed at <07.55|09.30|10.10>. Its inspector visited the works on the following day and took copies of the logs.
          flush_b: In $area2 the flushing lasted <8|13|9> hours. Care homes stand in <$area2 and $area3|$area1 and $area4|$area2 and $area4> only, and each was visited twice.
          turbidity:
            line: Figure 2. Turbidity of treated water on $day, NTU
            rows: ["02.00; 0.2", "04.00; <0.9|2.6|0.4>", "06.00; <3.8|4.4|1.7>", "08.00; <2.9|2.1|3.2>", "10.00; <1.2|0.8|2.4>", "12.00; <0.4|0.3|0.9>"]
          actions: The investigation recommends that any muted signal should restore itself after one shift, and that the intake should close without waiting for an operator. The company has accepted both recommendations.
  - name: $source-operating-manual
    title: Operating Manual, Treatment and Storage
    pages:
      - Purpose:
          purpose: This manual tells duty operators at $org how to run the works and what to do when a reading leaves its normal range. A printed copy is kept in every control room. Where it conflicts with an instruction from the duty manager, the operator should follow the instruction and record the difference.
          rounds: Operators walk the works at the start of each shift. They read every gauge, look at the surface of each filter and compare what they see with the screen. Anything unusual goes in the log, however small it seems.
        Filters:
          washing: Each filter is washed every <36|48|30> hours, or sooner if its head loss reaches the limit. After a wash the first water is run to waste for twenty minutes.
          faults:
            table: Table 1. Recognising filter faults
            head: Fault; Instrument sign; Visible sign
            rows: ["broken underdrain; sudden fall in head loss; sand in the outlet", "inadequate backwash; rapid rise in head loss; mudballs on the surface", "air binding; short filter run; bubbles in the bed", "algal growth; slow rise in head loss; green film on walls"]
      - Storage:
          storage: Service reservoirs even out the daily peak in demand and keep customers supplied while the works is shut. Each should be at least two thirds full at dawn. Hatches are locked, and are checked weekly for signs of entry by rain or animals.
          tanks:
            table: Table 2. Service reservoirs
            head: Reservoir; Capacity; Built
            rows: ["$tank1; <12|7|15> megalitres; <1931|1958|1974>", "$tank2; <8|14|6> megalitres; <1966|1927|1949>", "$tank3; <5|9|11> megalitres; <1984|1979|1936>"]
          cleaning: Reservoirs are drained and cleaned in turn. The <Southern|Valley|Moorland> depot maintains $tank1 reservoir. The <Riverside|Northern|Central> depot looks after $tank2 and $tank3. A reservoir returns to service only after two clear samples.
          demand:
            line: Figure 1. Typical demand through the day, megalitres per hour
            rows: ["03.00; 0.3", "07.00; <1.4|1.6|1.5>", "11.00; <0.9|1.1|1.0>", "15.00; 0.8", "19.00; <1.2|1.3|1.4>", "23.00; 0.5"]
      - Notices and payments:
          notices: Only the duty manager may issue or lift a boil notice. It is lifted after two sets of clear samples from every district concerned, and customers are told by the same means as were used to warn them.
          payments: Each household receives a payment that depends on how long the notice lasted. For up to 24 hours the payment is <20|25|15> crowns. For more than 24 and up to 48 hours it is <45|50|35> crowns. Beyond 48 hours it is <80|95|70> crowns.
          records: Logs and sample results are kept for ten years. After any notice an investigation is carried out by staff from another works, and its report is published.
          sampling:
            table: Table 3. Routine sampling
            head: Place; Test; Frequency
            rows: ["River intake; colour; hourly", "Works outlet; turbidity; continuous", "Reservoirs; bacteria; weekly", "Customer taps; metals; monthly"]
questions:
  - geometry: forward-chain
    question: What is the capacity of the reservoir that supplies <$area2|$area1|$area4>?
    answer: <8|7|11> megalitres
    crucial: [supply, tanks]
  - geometry: forward-chain
    question: Which depot maintains the reservoir that supplies the district with the most complaints in the $works incident?
    answer: the <Southern|Northern|Central> depot
    crucial: [calls, supply, cleaning]
  - geometry: intersection
    question: Which district affected by the $works incident has both <cast iron mains|cast iron mains|plastic mains> and a care home?
    answer: <$area2|$area1|$area4>
    crucial: [mains, flush_b]
  - geometry: comparison
    question: Where did flushing the mains take longer, in $area1 or in $area2?
    answer: <$area1|$area2|$area1>
    crucial: [flush_a, flush_b]
  - geometry: temporal
    question: "Which came <last|last|first> on $day: closing the intake, issuing the boil notice or informing the regulator?"
    answer: <issuing the boil notice|informing the regulator|issuing the boil notice>
    crucial: [intake, notice, regulator]
  - geometry: causal
    question: Which two things together caused the $works incident?
    answer: <a landslip|a cloudburst|a bank collapse> and a muted $alarm
    crucial: [cause_a, cause_b]
    supporting: [summary]
  - geometry: abductive
    question: Which fault best explains what the operator noted at filter <3|2|5> of the $works works?
    answer: <a broken underdrain|inadequate backwash|air binding>
    crucial: [intake, faults]
  - geometry: counterfactual
    question: What payment would each household have received if the $works boil notice had lasted ten hours <less|longer|longer>?
    answer: <20|95|35> crowns
    crucial: [summary, payments]
    supporting: [notices]
claims:
  - claim: The $works incident meant <30|44|72> hours of boiling tap water.
    label: <S|S|R>
    evidence: [summary~boil]
  - claim: The reservoir that serves $area2 holds <12|14|6> megalitres.
    label: <R|S|S>
    evidence: [supply~$area2, tanks~$tank2]
  - claim: The mains in $area3 are made of <plastic|cast iron|plastic>.
    label: <S|R|S>
    evidence: [mains~$area3]
  - claim: The intake at $works was closed before the boil notice went out.
    label: <S|S|R>
    evidence: [intake~closed, notice~issued]
  - claim: <The regulator fined $org over the incident.|The inspector found gaps in the logs at $works.|The $alarm at $works was muted by a contractor.>
    label: N
    evidence: [<regulator~informed|regulator~inspector|cause_b~muted>]
  - claim: $area1 made <184|171|96> complaints about the water.
    label: <S|R|S>
    evidence: [calls~$area1]
  - claim: $org <rejected|accepted|accepted> the recommendations of the investigation.
    label: <R|S|S>
    evidence: [actions~accepted]
  - claim: <Filters at $org are washed at least every 36 hours.|$tank3 reservoir leaks more than the other two.|Filters at $org are washed only once every 60 hours.>
    label: <S|N|R>
    evidence: [<washing~washed|tanks~$tank3|washing~washed>]
general_knowledge:
  - - geometry: intersection
      question: Which substance is both a halogen and a usual disinfectant of public drinking water?
      answer: chlorine
      clues:
        - The halogens include fluorine, chlorine, bromine and iodine. The laboratory tests for each of them.
        - Public drinking water is usually disinfected with ozone, chlorine or ultraviolet light.
      claim: One of the halogens is widely used to disinfect drinking water.
      label: S
    - geometry: counterfactual
      question: If pure water held ten times as many hydrogen ions, how would it be classed on the pH scale?
      answer: acidic
      clues:
        - Pure water has a pH of 7, and ten times as many hydrogen ions lower the pH by one.
        - Water with a pH below 7 is acidic, and water with a pH above 7 is alkaline.
      claim: Water with a lower pH than pure water is alkaline.
      label: R
  - - geometry: causal
      question: Which two dissolved metals are the main causes of hardness in water?
      answer: calcium and magnesium
      clues:
        - Dissolved calcium is the main cause of hardness in water. It comes from chalk and limestone.
        - Dissolved magnesium causes most of the remaining hardness in water.
      claim: Sodium is what chiefly makes water hard.
      label: R
    - geometry: temporal
      question: In conventional water treatment, which stage comes after flocculation and before filtration?
      answer: sedimentation
      clues:
        - In conventional water treatment, coagulation and flocculation come first and are followed by sedimentation.
        - Filtration follows sedimentation, and disinfection is the last stage of treatment.
      claim: In conventional treatment, water is filtered after sedimentation.
      label: S
  - - geometry: abductive
      question: Kettles in a town collect white scale and soap lathers poorly there. What kind of water explains both?
      answer: hard water
      clues:
        - White scale in kettles and a poor lather from soap are signs of dissolved calcium. Neither is a risk to health.
        - Water rich in dissolved calcium is called hard water, and water with little is called soft.
      claim: Scale in kettles is a sign of hard water.
      label: S
    - geometry: forward-chain
      question: What is the chemical symbol of the metal whose Latin name gave us the word plumbing?
      answer: Pb
      clues:
        - The word plumbing comes from the Latin name for lead. A few old houses still have pipes of this metal.
        - The chemical symbol of lead is Pb, that of copper is Cu and that of iron is Fe.
      claim: Plumbing is named after a metal whose symbol is Cu.
      label: R
