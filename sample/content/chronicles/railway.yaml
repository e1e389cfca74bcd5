# A mountain railway's engineering log. sample/README.md explains the notation.
form: log
days_apart: "2"
facts:
  place: Grauvel Mountain Railway|Pellhorn Rack Line|Tessin Gorge Tramway
  year: 1931|1948|1926
  engine: Chamois; Gentian; Marmot|Ibex; Larch; Chough|Lynx; Arnica; Dipper
  span: Ravine; Sawmill; Cascade|Cascade; Ravine; Sawmill|Sawmill; Cascade; Ravine
title: Engineer's day book of the $place
questions:
  forward-chain:
    ask: On the $place, which engine now has the injector that was bought at the exhibition?
    clues:
      - The fitter has put «the exhibition injector on the <welded|copper|spare> boiler», where it is to stay.
      - With all its fittings, «the <welded|copper|spare> boiler went into the <lengthened|riveted|strengthened> frames».
      - Out of the shops today, «the <lengthened|riveted|strengthened> frames carry the name $engine2».
    decoys: ["The engine $engine1 now has the whistle that was bought at the exhibition."]
    answer: $engine2 has the injector.
  intersection:
    ask: Which engine of the $place may take the snowplough through the summit tunnel?
    clues:
      - The workshop confirms that «$engine1 and $engine3 have brackets for the snowplough». $engine2 cannot be given them.
      - Tried with the gauge, «$engine2 and $engine3 clear the summit tunnel». The chimney of $engine1 fouls the roof.
    decoys: ["$engine1 took the snowplough as far as the middle station."]
    answer: Only $engine3 may take it through.
    trap: $engine1 may go through the tunnel.
  comparison:
    ask: Which bridge of the $place sags more under the test train, $span1 or $span2, and by how much?
    clues:
      - Under the test train «the $span1 bridge deflects <14|9|17> millimetres».
      - With the same load standing on it, «the $span2 bridge went down <8|16|12> millimetres».
    decoys: ["Before it was strengthened, the $span2 bridge used to sag 25 millimetres under the test train."]
    answer: The <$span1|$span2|$span1> bridge sags <6|7|5> millimetres more.
  temporal:
    ask: Which was finished earliest on the $place, the summit hotel, the avalanche gallery or the turntable?
    clues:
      - The contractor's album shows «the avalanche gallery finished in <1904|1911|1899>».
      - The oldest ganger is sure that «the summit hotel opened five years before the turntable» was put in.
      - Cast in its girder is «the turntable's date, <1907|1919|1902>».
    decoys: ["The turntable is the earliest job on the greaser's round."]
    answer: The <summit hotel|avalanche gallery|summit hotel> was finished earliest, in <1902|1911|1897>.
  causal:
    ask: Why did a ballast wagon run away on the $place?
    clues:
      - Marked for repair, but still in use, «the ballast wagon has a stripped handbrake screw».
      - To ease shunting, «the catch points at the <quarry|upper|forest> siding are wedged shut» until further notice.
      - The ballast wagon ran away for <two|three|four> kilometres, and hurt nobody. It should have been held by one safeguard and stopped by another, and this book records what became of both.
    decoys: ["The newspaper likes to say that boys could make a wagon run away. The siding is fenced and watched."]
    answer: Both the handbrake and the catch points were out of action.
    trap: Boys released the wagon.
  abductive:
    ask: What best explains the trouble with the track at the <Hermitage|Pinewood|Scree> curve of the $place?
    clues:
      - The handbook says that heat buckles track only in summer, rotten sleepers let the gauge spread, and a creeping slope shifts both rails together and tilts whatever stands near.
      - At the <Hermitage|Pinewood|Scree> curve «both rails have shifted <4|6|3> centimetres outward», with the gauge still true.
      - The linesman reports that «the telegraph poles lean downhill» beside that same curve.
    decoys: ["The drivers put any trouble with the track down to cheap steel."]
    answer: A creeping slope explains the trouble with the track.
    trap: Cheap steel is to blame.
  counterfactual:
    ask: Had the mail train of the $place left on time on the day of the rockfall, where would it have been when the rocks came down?
    clues:
      - By the standing timetable «the mail train leaves at <9:10|7:20|8:05>».
      - Timed over many runs, «the mail reaches the cutting in <25|30|40> minutes».
      - With the mail luckily held at the terminus, «rocks fell into the cutting at <9:35|7:50|8:45>».
    decoys: ["The goods train left on time and was at the summit by noon."]
    answer: The train would have been in the cutting.
general_knowledge:
  - geometry: comparison
    ask: Which has the better electrical conductivity, copper or aluminium, and how do they compare with silver?
    clues: ["The electrification report says that «copper conducts better than any metal but silver».", "A supplier admits that «aluminium has about three fifths of the conductivity» of the usual wire."]
    answer: Copper conducts electricity better.
  - geometry: abductive
    ask: Some water leaves white scale in kettles, and soap lathers poorly in it. Why, and what is it rich in?
    clues: ["The white scale in the kettles at the lower shed proves to be «a deposit of calcium».", "The cleaners at the lower shed grumble that soap lathers poorly, as it does where «water is rich in dissolved minerals»."]
    answer: It is hard water.
  - geometry: causal
    ask: Which dissolved metals is hardness in water caused by, and which rocks do they come from?
    clues: ["The analyst traces part of our boiler scale to «dissolved calcium from limestone».", "The analyst's further letter adds «dissolved magnesium from the rocks»."]
    answer: Hardness is caused by calcium and magnesium.
routine:
  - Ran 4..14 trains with 60..900 passengers, (all to time/with small delays/the last nearly empty).
  - The (upper/lower/relief) gang (packed/lifted/weeded/regauged) 20..180 metres near kilometre 1..11.
  - (Renewed/Tightened/Greased/Inspected) 6..70 (fishbolts/rack teeth/sleeper screws/point rods) (below the middle station/in the yard/on the steepest grade).
  - (Cloud on the summit/Clear and still/Rain in the valley/A gusty wind/Hail at midday), and the rails (greasy/dry/wet) (until evening/for the early train).
  - Carriage 1..9 came in with (a cracked window/a hot bearing/a torn blind/a stiff door) and (went out again by noon/stays in the shed/was seen to on the spot).
  - Took delivery of 5..40 (tonnes of coal/drums of oil/bags of sand/larch sleepers), (of fair quality/short weight/a week late).
  - The (apprentice/smith/storekeeper/foreman) spent the day (turning pins/sorting scrap/relining a brake block/making a new ladder/on the quarterly return).
  - (Goats/Cattle/Walkers/Fallen branches) on the line delayed the (morning/midday/evening) train by 3..20 minutes.
  - The (water column/signal wire/platform lamp/station clock/weighbridge) at the (terminus/halt/passing loop) was (adjusted/repaired/found in order).
  - Cleared the (side drains/culvert/ash pit/gutters) of (gravel/leaves/mud), 2..9 barrow loads in all.
  - The manager (asks for/has queried/has at last approved) (the overtime sheet/an estimate for paint/new uniforms/our use of lamp oil).
  - Carried up (flour and wine/laundry/a piano/roofing slates/fence wire) and brought down (milk churns/empties/cheeses/a sick mule).
  - A (fireman/guard/porter) was (examined in the rules/commended for vigilance/sent home with a sprain/lent to the goods yard).
  - Walked the (top/middle/bottom) section and found (nothing amiss/a loose fence post/a slack wire/a marker down).
