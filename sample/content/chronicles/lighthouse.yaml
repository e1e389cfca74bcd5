# A light station's daily log. sample/README.md explains the notation.
form: log
days_apart: "1"
facts:
  place: Skarrow Head|Ulvent Rock|Tessary Point
  year: 1908|1911|1913
  boat: Whimbrel; Sorrel; Gadwall|Pipit; Tansy; Merganser|Redshank; Yarrow; Scaup
  shed: Gully; Cliff; Slipway|Cliff; Slipway; Gully|Slipway; Gully; Cliff
  buoy: Anvil; Harrow; Kettle|Ladle; Spindle; Bodkin|Mallet; Thimble; Trivet
title: Station log of $place Light
questions:
  forward-chain:
    ask: Where is the spare mercury for the lens bath at $place kept?
    clues:
      - On the inspector's advice «the spare mercury went into the <green|black|red> chest», wrapped in felt.
      - Wanting room below, we found that «the <green|black|red> chest had to go with the rocket apparatus», and the two now travel together.
      - For good and all, «the rocket apparatus is housed in the $shed1 shed».
    decoys:
      - The empty mercury flasks are kept in the $shed2 shed until the tender can take them.
      - The grey chest, with the flags, stands in the $shed3 shed.
    answer: The spare mercury is in the $shed1 shed.
    trap: It is kept in the $shed2 shed.
  intersection:
    ask: Which boat can land a heavy casting at $place at low water after dark?
    clues:
      - Of the boats that serve us, «$boat1 and $boat2 carry a derrick» for heavy goods. $boat3 has none.
      - The soundings show that «$boat1 and $boat3 draw little enough for the landing» at low water. $boat2 must wait for the flood.
      - The owners write that «all the boats are licensed for night work».
    decoys: ["$boat2 landed a heavy crate of glass at high water, after dark."]
    answer: Only $boat1 can land the casting.
  comparison:
    ask: At $place, which burns more paraffin in a night, the main lamp or the sector lamp, and by how much?
    clues:
      - Measured with care from dusk to dawn, «the main lamp burns <19|23|21> pints» of paraffin.
      - Tried against the same measure, «the sector lamp takes <7|9|12> pints» in a night.
    decoys: ["The old main lamp, now in the depot museum, burned <31|34|28> pints of paraffin in a night."]
    answer: The main lamp burns <12|14|9> pints more.
  temporal:
    ask: Of the $buoy1, $buoy2 and $buoy3 buoys off $place, which was laid earliest?
    clues:
      - A plate on its cage shows that «the $buoy2 buoy was laid in <1884|1879|1890>».
      - The pilot tells us that «the $buoy3 buoy followed the $buoy2 by four years».
      - An old notice to mariners has «the $buoy1 buoy on station from <1877|1871|1886>».
    decoys: ["The $buoy3 buoy was the earliest to be given a bell."]
    answer: The $buoy1 buoy was laid earliest, in <1877|1871|1886>.
  causal:
    ask: Why did the fog signal at $place fall silent?
    clues:
      - Note for the engineer that «the compressor belt is <frayed|stretched|oil-soaked>», and it is our last.
      - Soap on the seams shows that «the air receiver leaks at <a rivet|the manhole|the drain cock>», so its reserve is soon gone.
      - The fog signal fell silent for <five|three|seven> hours. The engineer says that either of the defects already logged in its air supply could have been borne alone.
    decoys: ["The village believes that a gull's nest in the trumpet could silence the fog signal. The trumpet is clear."]
    answer: The belt and the receiver failed together to supply air.
    trap: A gull's nest blocked the trumpet.
  abductive:
    ask: What best explains the state of the drinking water at $place?
    clues:
      - The manual on cisterns says that spray makes water salt without changing its level, a crack lowers it, and a broken sea valve makes it salt and lifts it with the tide.
      - All hands complain that «the tea tastes of salt».
      - Strange to say, «the cistern rose <three|five|four> inches at the spring tide», in a dry week.
    decoys: ["The mason thinks that the drinking water would keep better under a slate cover."]
    answer: A broken sea valve explains the state of the drinking water.
  counterfactual:
    ask: Had the relief at $place been put off for ten more days, would the coal have lasted?
    clues:
      - Winter and summer alike, «the station uses <3|4|2> sacks of coal a day».
      - The relief came off at last, with «<21|24|16> sacks left in the bunker».
    decoys: ["The bunker would hold <90|120|80> sacks of coal if it were ever filled."]
    answer: The coal would have run out after <7|6|8> days.
general_knowledge:
  - geometry: comparison
    ask: Which is longer, a nautical mile or a statute mile, and how many metres is each?
    clues: ["Copied for the examination, «a nautical mile is 1,852 metres».", "The road surveyor reckons by «the statute mile of about 1,609 metres»."]
    answer: The nautical mile is longer.
  - geometry: causal
    ask: What are the tides caused by, and which body has more effect?
    clues: ["The evening lesson was that «the gravity of the Moon causes tides».", "We read on, and learn that «the Sun has an effect» too, about half as strong."]
    answer: The Moon has about twice the effect of the Sun.
  - geometry: forward-chain
    ask: What colour of navigation light does a ship show at night on her left side when facing the bow?
    clues: ["The new hand had to be told that «port is the left side».", "Drilled the new hand until he knew that «the port side shows a red light»."]
    answer: The light is red.
routine:
  - Wind (north/north-east/east/south-east/south/south-west/west/north-west), (light/moderate/fresh/strong/falling away by evening), with (a long swell/a short steep sea/passing showers/haze to seaward/a clear horizon).
  - Glass (steady/rising slowly/falling since noon/unsettled) at 29.1..9 inches.
  - (Cleaned/Polished/Wiped down) the (lantern panes/brasswork/prisms/gallery rail/stair treads) (before breakfast/in the forenoon/after the showers/with help from the supernumerary).
  - (A collier/A topsail schooner/A steam trawler/A timber barque/The mail packet/A yacht) passed (northward/southward/close inshore/hull down) and (dipped her ensign/made no signal/asked to be reported/was soon lost to sight).
  - The (assistant/principal/occasional) keeper (limewashed/tarred/repaired/scraped and painted) the (garden wall/coal hatch/landing steps/wash-house door/flagstaff/hen house).
  - Counted 12..90 (gannets/terns/shearwaters/eiders/starlings/seals) (off the reef/round the tower/on the skerry) at (dawn/slack water/dusk).
  - The clockwork (ran true/lost 2..9 seconds in the hour/was oiled/needed its cord shifted) during the (middle/morning/evening) watch.
  - Stores are (short of/well found in/nearly out of) (wicks/soap/flour/chamois leathers/matches/tinned milk/cotton waste), and the depot (has been told/knows it/will hear by the next post).
  - Set 3..14 (creels/lines) off the (point/landing/north ledge) and took (two lobsters/a few pollack/a conger/nothing but weed/enough crab for supper).
  - (Letters/Newspapers/Library books/Seed packets) came (by the carrier/with a fishing boat/in the post bag), (somewhat damp/a fortnight old/and were shared out).
  - The lamp was lit at sunset and (burned steadily/smoked a little until trimmed/gave no trouble/drew moths in hundreds).
  - The (telephone/rain gauge/kitchen range/signal halyard/crane pawl) (was found out of order/gave trouble again), and (was put right by noon/must wait for the artificer/yielded to patience).
  - The neighbouring light was (plainly seen/dim/hidden by rain/visible only at intervals) (at midnight/until the small hours/all night).
  - Practised (semaphore/first aid/the fire drill/knots and splices) for 20..50 minutes.
  - A party of 3..12 (visitors/schoolchildren/surveyors/bird watchers) (climbed the tower/sheltered in the porch/signed the book) and (left before tea/asked the usual questions/bought eggs).
  - (Driftwood/A hatch cover/A coil of net/An empty cask) washed into the cove and was (hauled above the tide/reported to the receiver of wreck/left where it lay).
