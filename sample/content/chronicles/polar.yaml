# A research station's daily log. sample/README.md explains the notation.
form: log
days_apart: "1"
facts:
  place: Varnak Station|Oster Dome Station|Kelvane Ice Camp
  year: 1987|1994|2003
  depot: Amber; Cobalt; Jade|Jade; Amber; Cobalt|Cobalt; Jade; Amber
  tractor: Badger; Mule; Walrus|Bison; Ferret; Yak|Moose; Terrier; Camel
title: Base diary of $place
questions:
  forward-chain:
    ask: Which generator at $place powers the freezer that holds the deepest ice core?
    clues:
      - After cataloguing, «the deepest ice core went into the <Trench|Annex|Tunnel> freezer».
      - The electrician has moved «the <Trench|Annex|Tunnel> freezer onto the <orange|violet|white> circuit», permanently.
      - The new wiring chart shows that «the <orange|violet|white> circuit is fed by the <Ridge|Garage|Mast> generator».
    decoys: ["The Galley generator powers the freezer that holds the meat.", "The shallow ice cores are in the Porch freezer."]
    answer: The <Ridge|Garage|Mast> generator powers it.
    trap: The Galley generator powers it.
  intersection:
    ask: Which tractor at $place meets the rules for the plateau traverse?
    clues:
      - Head office rules that a tractor on the plateau traverse must have crevasse radar and a heated cab.
      - The technician has fitted «radar to $tractor1 and $tractor3». There is no set for $tractor2.
      - The mechanic lists «working cab heaters in $tractor2 and $tractor3». The remaining heater is beyond repair.
    decoys: ["$tractor1 is the tractor that everyone would like to drive on the traverse."]
    answer: Only $tractor3 meets the rules.
  comparison:
    ask: Near $place, does the ice move faster at the $depot1 stake or the $depot2 stake, and by how much?
    clues:
      - The survey is reduced at last, and «the $depot1 stake moves <34|18|52> metres a year».
      - The satellite fixes give «<21|45|37> metres a year for the $depot2 stake».
    decoys: ["The ice at the $depot3 stake moves faster than either, at 88 metres a year."]
    answer: The <$depot1|$depot2|$depot1> stake is faster by <13|27|15> metres a year.
  temporal:
    ask: Which was built earliest at $place, the balloon shed, the seismic vault or the sauna?
    clues:
      - A pencilled beam shows that «the sauna dates from <1974|1981|1990>».
      - An old report says that «the seismic vault was dug three years after the balloon shed» went up.
      - The drawings turned up, with «the seismic vault completed in <1975|1986|1991>».
    decoys: ["The sauna is booked earliest on Sundays."]
    answer: The <balloon shed|sauna|balloon shed> was built earliest, in <1972|1981|1988>.
  causal:
    ask: Why did $place lose its ozone record?
    clues:
      - The physicist notes that «the ozone logger's backup <tape drive|disk|cartridge> has jammed», leaving a single copy in its memory.
      - The same logger warns that «its memory battery is flat», so it depends on the mains.
      - A planned power cut lasted <ten|six|twelve> minutes, and we have lost the ozone record. With either of the logger's known faults mended we should still have it.
    decoys: ["There is a rumour that a solar storm could make a station lose its record. The sun has been quiet."]
    answer: The power cut erased the only copy.
    trap: A solar storm destroyed it.
  abductive:
    ask: What best explains the headaches among the crew of $place?
    clues:
      - The doctor's guide says that altitude headaches ease within weeks, those of thirst ease with water, and those from a blocked flue ease outdoors and come with yellow flames.
      - Months in, and drinking plenty, the crew find that «their heads clear on field trips».
      - The night watch noticed that «the bunkhouse stove burns yellow».
    decoys: ["The cook puts the headaches among the crew down to the instant coffee."]
    answer: A blocked flue explains the headaches among the crew.
    trap: The instant coffee is to blame.
  counterfactual:
    ask: Had the supply aircraft been turned back over $place, could it have reached the coast without refuelling?
    clues:
      - For planning, «the flight to the coast takes <900|1,150|780> litres» in the best conditions.
      - The supply aircraft got in through a gap in the cloud, and «landed with <640|1,000|590> litres in its tanks».
    decoys: ["With full tanks the supply aircraft carries 2,400 litres, ample to reach the coast."]
    answer: It would have been <260|150|190> litres short.
general_knowledge:
  - geometry: causal
    ask: What are the seasons caused by, and how does each hemisphere lean during the orbit?
    clues: ["The evening talk began from the fact that «the Earth's axis has a tilt».", "The next talk showed how «each hemisphere leans towards the Sun for half of the orbit»."]
    answer: The seasons are caused by the tilt.
  - geometry: abductive
    ask: The full Moon dims and turns a coppery red. What is happening to it?
    clues: ["An old diary in the library tells how, in a cloudless sky, «a shadow passes over the full Moon».", "The old diary goes on to say that «the shadow is the Earth's», by its curve, and leaves the Moon coppery red."]
    answer: It is a lunar eclipse.
  - geometry: intersection
    ask: Which element is the second lightest and boils at a lower temperature than any other?
    clues: ["Quiz night taught us that hydrogen is lightest and «helium is the second lightest element».", "The physicist says that «helium boils at the lowest temperature»."]
    answer: The element is helium.
routine:
  - Minus 18..52 at breakfast, with (drifting snow/diamond dust/a steady wind off the plateau/flat calm/poor contrast).
  - The weather balloon reached 14..31 kilometres (before bursting/and was lost in noise/after an awkward launch).
  - (Dug out/Flagged/Inspected/Chipped ice from) the (main door/fuel line/skiway/aerial feed/waste sledge/emergency tent), which took (all morning/2..5 hours/longer than it should).
  - The cook produced (lentil soup/fresh bread/a curry/pancakes/something with tinned peaches), (to general approval/for a birthday/and there was none left).
  - Radio contact with (the ship/head office/the field party/our neighbours) was (clear/broken/brief/mostly about spare parts).
  - The (glaciologist/meteorologist/chemist/student) (collected/weighed/labelled/packed) 6..48 (snow samples/air flasks/filters) from the clean sector.
  - The (snow melter/washing machine/printer/drill winch/film projector) (stopped/made a new noise/tripped its fuse) and (was coaxed back/now awaits a part/recovered by itself).
  - In the evening there was (a darts match/a language class/an old western/a long argument about music/a card tournament), (well attended/which ended late/for the few still awake).
  - Stock check of (gloves/batteries/toothpaste/rope/light bulbs/flour) shows (enough for the year/less than the list says/a box that nobody ordered).
  - The doctor (held a stretcher drill/checked everyone's teeth/treated a nipped finger/weighed us all) (after lunch/without incident).
  - (The magnetometer/The sky camera/The wind vane/The snow gauge) was (calibrated/levelled/cleared of rime) and (reads normally/will be checked again).
  - (Two of us/The off-duty shift/The base leader) (skied/walked/hauled a sledge) 3..15 kilometres along the flag line (for exercise/to replace canes/to take photographs).
  - Water use was 210..480 litres, (within the ration/owing to laundry/and a notice has gone up).
  - The greenhouse gave (a few radishes/a bowl of cress/its usual lettuce/a single tomato), (shared with ceremony/gone in a minute).
