# An abbey's chronicle of its estate. sample/README.md explains the notation.
form: chronicle
days_apart: "11"
facts:
  place: Ambrey Abbey|Corvale Priory|Lindmoor Abbey
  year: 1612|1587|1640
  field: Dovecote; Thorn; Well|Barley; Ox; Chapel|Hare; Pound; Beacon
  grange: Ashby; Norcote; Stell|Oxlode; Brayle; Hurn|Tarnside; Elvet; Crake
  bell: Matins; Harvest; Curfew|Curfew; Matins; Harvest|Harvest; Curfew; Matins
title: The chronicle of $place
questions:
  forward-chain:
    ask: In which town is the foundation charter of $place now to be found?
    clues:
      - For fear of damp, «the foundation charter was sewn into the <blue|great|old> psalter», there to remain.
      - Against a loan of seed corn, «the <blue|great|old> psalter was pledged to the <dyers'|mercers'|salters'> guild».
      - We hear that «the <dyers'|mercers'|salters'> guild has removed to <Ketterby|Ravensey|Holmwick>» with all that it holds.
    decoys: ["A copy of the market charter is to be found in the town of Aldermoor."]
    answer: The foundation charter is in <Ketterby|Ravensey|Holmwick>.
    trap: It is in Aldermoor.
  intersection:
    ask: Which grange of $place is fit to receive the sick, by the infirmarer's rule?
    clues:
      - The infirmarer's rule is that the sick go only where there is both a spring and a chimney.
      - Of our granges, «$grange1 and $grange3 have springs», while $grange2 drinks from the ditch.
      - The masons are paid off, having built «chimneys at $grange2 and $grange3»; the other keeps its open hearth.
    decoys: ["The sick would gladly go to the grange at $grange1, for the view."]
    answer: Only $grange3 is fit.
  comparison:
    ask: At $place, which gives more wheat to the acre, $field1 Field or $field2 Field?
    clues:
      - The reeve's tally is that «$field1 Field gives <240|180|300> bushels from <20|12|25> acres» in a common year.
      - By the same reckoning «$field2 Field yields <150|130|160> bushels on its <10|10|8> acres».
    decoys: ["$field3 Field gives more straw to the acre than any, but is never sown with wheat."]
    answer: <$field2|$field1|$field2> Field is the better, at <15|15|20> bushels an acre.
  temporal:
    ask: Which is the oldest of the $bell1, $bell2 and $bell3 bells at $place?
    clues:
      - The sacrist climbed up and read that «the $bell1 bell was cast in <1470|1455|1502>».
      - A founder's bill proves that «the $bell3 bell came thirty years after the $bell2 bell».
      - Under the grime, «the $bell3 bell bears the date <1488|1471|1519>».
    decoys: ["The rope of the $bell1 bell is the oldest in the tower."]
    answer: The $bell2 bell is the oldest, from <1458|1441|1489>.
  causal:
    ask: Why did the pear orchard at $place bear no fruit?
    clues:
      - To pay the tax, «the beehives were sold» from beside the pear trees, and no others are to be got.
      - The cellarer had «the <wild|warden|perry> pears felled for timber», though the gardener says that the rest need their pollen.
      - The pear orchard has borne no fruit, though it flowered well in mild weather. The gardener says that we did it ourselves, once by selling and once with the axe.
    decoys: ["The villagers say that a comet will leave an orchard with no fruit."]
    answer: The blossom went unpollinated.
    trap: A comet was the cause.
  abductive:
    ask: What best explains the loss of carp from the stew pond at $place?
    clues:
      - The old book of husbandry teaches that a heron takes small fish by day, a poacher leaves nothing behind, and an otter takes great fish by night and leaves the heads.
      - The kitchener complains that «the largest carp vanish overnight».
      - A novice found «<five|seven|four> fish heads on the bank», among the rushes.
    decoys: ["The porter would lay every loss from the stew pond on the tinkers."]
    answer: An otter explains the loss of carp.
    trap: The tinkers are to blame.
  counterfactual:
    ask: Had the wool of $place been stored in the undercroft, as first intended, what would the flood have done to it?
    clues:
      - The carpenter measured «the undercroft racks at <four|three|five> feet to the top», and no sack can lie higher.
      - The wool, first meant for the undercroft, was carried to the gatehouse loft instead.
      - The river came in, and «the water stood <six|five|seven> feet deep in the undercroft» for a week.
    decoys: ["In the flood that our elders remember, the undercroft was wet only to the ankle."]
    answer: The wool would have been submerged.
general_knowledge:
  - geometry: intersection
    ask: Which soft, heavy metal has the Latin name plumbum?
    clues: ["The roofer praises «lead, a soft and heavy metal», above tin, which is soft but light.", "The novices learned that «the Latin name of lead is plumbum»."]
    answer: The metal is lead.
  - geometry: forward-chain
    ask: To which kingdom does the organism that ferments juice into cider belong?
    clues: ["A modern editor notes here that «yeast ferments juice into cider».", "A modern editor notes that «yeasts belong to the fungi»."]
    answer: It belongs to the kingdom of fungi.
  - geometry: comparison
    ask: How do the alloys bronze and brass differ in what is added to the copper?
    clues: ["The founder told us that «bronze is copper and tin».", "The candlestick maker says that «brass is copper and zinc»."]
    answer: Brass has zinc in place of the tin.
routine:
  - In these days (much rain fell/the wind was bitter/the sky was clear/mist lay in the valley/there was thunder), and (the roads were foul/little work was done/the old men foretold worse/all gave thanks).
  - There came to the gate 3..40 (pilgrims/beggars/drovers/discharged soldiers/pedlars), who had (bread and ale/pottage/a night's straw) and went on toward (the coast/the hills/the fair).
  - The (cellarer/almoner/sacrist/chamberlain) bought (salt/wax/herring/linen/iron/parchment) for 4..60 pence, (and thought it dear/which was a fair price/on credit).
  - The (cloister roof/mill wheel/bakehouse oven/guest hall stair/garden wall/great cart) was mended by (the lay brothers/a hired man/two wrights from the town) in 2..12 days.
  - A dispute with (the miller/a neighbouring manor/the archdeacon/our tenants) over (a strayed ox/the tithe of hay/a footpath/pannage) was (put to arbiters/settled over dinner/left for the assize).
  - In the scriptorium (a herbal/a book of sermons/the rent roll/a grammar) was (begun/finished/rebound/found to lack a leaf).
  - The (precentor/porter/subprior/eldest of the brothers) lay sick of (an ague/a cough/the gout/a fall) and (is now mended/bore it badly/was given broth).
  - The shepherd counted 180..420 sheep, (all sound/some lame/fewer than he hoped).
  - Word came by (a carrier/a friar/the bishop's messenger) of (a fire in the city/a new toll/a wreck on the coast/peace abroad/dear bread), (which few believed/and it was talked of for days).
  - In chapter the brothers were (warned against/rebuked for) (lateness/talk in the dormitory/keeping dogs/wasting candles/dice).
  - The brewhouse made 6..30 barrels, (of which the guests drank most/thin but wholesome/better than the last).
  - A (widow/merchant/knight/ploughman) gave (a cow/a silver spoon/a bolt of cloth/a load of faggots), asking (our prayers/burial in the churchyard/nothing).
  - The tenants (ditched/hedged/cleared stones from/carted marl to) the (long meadow/common/lower pasture/lane), with (good will/much grumbling).
  - From the dairy came 5..35 cheeses, and (some were sent to market/the mice had their share/all were laid up).
