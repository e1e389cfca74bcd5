# A canal company's minutes. sample/README.md explains the notation.
form: minutes
days_apart: "7"
facts:
  place: Wendlow Navigation|Harle and Osk Canal|Brindmere Cut
  year: 1872|1866|1881
  lock: Alder; Cinder; Tanpit|Osier; Gibbet; Fuller|Heron; Maltkiln; Sallow
  wharf: Corn; Lime; Slate|Slate; Corn; Lime|Lime; Slate; Corn
  pool: Highmoss; Coldwell|Blackmere; Fernshaw|Longtarn; Rushey
title: Minutes of the committee of the $place
questions:
  forward-chain:
    ask: Which fund of the $place pays for the upkeep of the ice boat?
    clues:
      - Resolved that «the ice boat is attached to the <northern|summit|valley> district», which will bear its upkeep.
      - To save clerks, «the <northern|summit|valley> district has its bills met by the $wharf1 Wharf office».
      - The auditor confirmed that «the $wharf1 Wharf office draws solely on the <Sinking|Towage|Mooring> Fund».
    decoys: ["The upkeep of the inspection boat is paid from the Reserve Fund.", "The $wharf2 Wharf office draws on the Building Fund."]
    answer: The <Sinking|Towage|Mooring> Fund pays for the ice boat.
    trap: The Reserve Fund pays.
  intersection:
    ask: Which wharf on the $place meets the brewery's conditions for a depot?
    clues:
      - The brewery wrote that its conditions for a depot are a crane and a railway siding.
      - The inventory shows «cranes at the $wharf1 and $wharf2 wharves» alone.
      - The railway company has finished «sidings to the $wharf2 and $wharf3 wharves», the last that it will build.
    decoys: ["The brewery's agent admired the stabling at $wharf3 Wharf."]
    answer: $wharf2 Wharf alone suits the brewery.
  comparison:
    ask: Which reservoir of the $place holds more, $pool1 or $pool2, and by how much?
    clues:
      - By the new survey «$pool1 holds <1,400|2,150|980> lockfuls» when at the weir.
      - The engineer has sounded the other reservoir, and puts «$pool2 at <1,900|1,700|1,260> lockfuls».
    decoys: ["Before it silted, $pool1 reservoir was said to hold <2,300|2,600|1,500> lockfuls."]
    answer: <$pool2|$pool1|$pool2> holds <500|450|280> lockfuls more.
  temporal:
    ask: Which of the $lock1, $lock2 and $lock3 locks on the $place was rebuilt most recently?
    clues:
      - The mason's old account shows that «$lock1 Lock was rebuilt in <1851|1843|1860>».
      - A date stone was uncovered, giving «<1858|1849|1871> for the rebuilding of $lock2 Lock».
      - The late engineer's diary puts «the work at $lock3 Lock two years ahead of $lock2».
    decoys: ["The cottage at $lock3 Lock is the most recently thatched."]
    answer: $lock2 Lock was rebuilt most recently, in <1858|1849|1871>.
  causal:
    ask: What caused the breach of the <Marl|Withy|Long> Embankment on the $place?
    clues:
      - The lengthsman reports that «<moles|rats|rabbits> have riddled the bank» at the great embankment. Nothing was ordered.
      - It was mentioned that «the storm weir is choked with <reeds|brushwood|silt>», so the pound runs high after rain. Deferred.
      - The <Marl|Withy|Long> Embankment has breached. The engineer reminded the committee of the two warnings about that length on which it took no action.
    decoys: ["A shareholder fears that the wash of steam tugs will cause a breach. None has yet been allowed on the canal."]
    answer: High water from the choked weir broke through a burrowed bank.
    trap: The wash of steam tugs caused it.
  abductive:
    ask: What best explains the fall in tolls at $lock1 Lock on the $place?
    clues:
      - The auditor advised that when tolls fall, lost trade shows in fewer lockings, theft in missing tickets, and false gauging in boats that ride deeper than their tickets declare.
      - Though receipts are down, «the count of lockings is unchanged» at $lock1, and every ticket is accounted for.
      - The dredger's crew remarked that «boats ticketed at <18|20|16> tons are scraping the bottom» like those of thirty.
    decoys: ["The chairman blames the railway for every fall in tolls."]
    answer: False gauging explains the fall in tolls.
    trap: The railway is to blame.
  counterfactual:
    ask: If the $place had accepted the rejected tender for the tunnel lining, what would it have saved or lost in all?
    clues:
      - For lining the tunnel, «the rejected tender was <4,100|5,300|3,600> crowns», without bricks.
      - The tunnel is lined, and «the chosen contractor was paid <4,900|6,000|4,700> crowns», bricks included.
      - The engineer noted that «bricks for the tunnel would cost <1,100|1,200|1,500> crowns» if the company had to find them.
    decoys: ["The tender for painting the tunnel signs, at 40 crowns, was accepted."]
    answer: It would have lost <300|500|400> crowns.
general_knowledge:
  - geometry: temporal
    ask: Which opened earlier, the Suez Canal or the Panama Canal, and in which years?
    clues: ["A later archivist has noted in the margin that «the Panama Canal opened in 1914».", "A later archivist adds that «the Suez Canal opened in 1869»."]
    answer: Suez opened before Panama, by 45 years.
  - geometry: abductive
    ask: Wet iron or steel has turned reddish-brown. What is happening to it?
    clues: ["The smith showed how on wet iron «the brown crust comes away in flakes».", "The chemist finds that «the flakes are iron oxide»."]
    answer: The iron is rusting.
  - geometry: counterfactual
    ask: If the wind blew twice as fast, how much more power would it carry?
    clues: ["The millwright explained that «the power in the wind is proportional to the cube of its speed».", "The millwright added that «wind twice as fast carries far more power» than the pump could bear."]
    answer: It would carry eight times the power.
routine:
  - The minutes of the last meeting were (read and signed/taken as read/signed after a correction), 4..9 members being present.
  - The treasurer reported 110..480 crowns (received for wharfage/paid in wages/owing from carriers/lodged at the bank) (this week/since the last statement).
  - Ordered that the (towpath/fence/swing bridge/culvert/milepost/stable roof) near the (tannery/turnpike/paper mill/gasworks/church meadow) be (repaired/inspected/tarred/made safe) (forthwith/when labour can be spared/at the tenant's cost).
  - A letter from (a miller/the parish vestry/a coal merchant/the angling society/a farmer) complaining of (trespass/smoke/a broken gate/flooded pasture/noise on Sundays) was (read/referred to the solicitor/left on the table).
  - The traffic clerk returned 30..140 boats, chiefly with (coal/grain/roadstone/timber/salt/pottery/manure), and 4..25 empty.
  - A boatman was fined 2..9 crowns for (leaving a paddle drawn/mooring in a bridge hole/racing/ill-treating a horse/carrying no lamp).
  - The (carpenter/blacksmith/wharfinger/night watchman/junior clerk) applied for (a rise/a new coat/leave of absence/an apprentice), which was (granted/refused/put off until the audit).
  - Agreed to buy 10..60 (oak planks/loads of clay/shovels/coils of rope/sacks of oats) (from the usual house/on the best terms to be had/if the sample proves sound).
  - The lease of (the osier beds/a warehouse/the grazing on the spoil bank/the fishing) was (renewed/offered/surrendered) at 8..45 crowns a year.
  - After (long/brief/some warm) discussion, a motion to (reprint the by-laws/insure the horses/allow pleasure boats/change the hour of meeting/subscribe to the infirmary) was (lost/withdrawn/adjourned).
  - The summit level stood 2..9 inches (above/below) its mark, and the engineer (saw no cause for concern/will watch it/has written to the millers).
  - The solicitor (attended/wrote/sent his clerk) about (a disputed boundary/a right of way/the poor rate/an unclaimed cargo), and was asked to (settle/take an opinion/report again).
  - Transfers of 2..30 shares were (approved/registered/sealed).
  - The (weed cutters/bricklayers/hedgers/painters) have (finished/begun/been delayed) at the (aqueduct/lower basin/junction/feeder).
