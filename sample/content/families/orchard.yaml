# A research station's paper on a trial of apple varieties.
language: en
domain: agriculture
typeface: serif
facts:
  source: aldwick-orchard|merrow-orchard|pennard-orchard
  published: 2024-01-22|2025-02-10|2026-01-19
  accent: 3f6b2a|8a4b14|6b2a4f
  org: Aldwick Fruit Research Station|Merrow Down Growers' Institute|Pennard Heath Trial Grounds
  site: Aldwick|Merrow Down|Pennard Heath
  kind: Amberlode; Redmarl; Frostwick; Tansy Gold|Copperlea; Wintermoss; Harlow Blush; Sunmarch|Rosemarl; Duskin; Goldthorn; Evenlode Pearl
  plot: Brook; Kiln; Warren; Chapel|Pound; Spinney; Glebe; Forge|Tithe; Heron; Coppice; Mill
  stock: RS12; RS27; RS40|MD5; MD18; MD33|PH7; PH21; PH46
documents:
  - name: $source-trial
    title: <Four Dessert Apples Compared|A Field Trial of New Apple Varieties|Yield and Storage of Four Apples>
    pages:
      - Abstract:
          abstract: Four new dessert apples were grown for <six|five|seven> seasons at $site and assessed for yield, health and keeping quality. <No variety led on every measure.|The heaviest cropper was not the best keeper.|Differences in storage life were larger than those in yield.> We describe the trial, report the final season in detail and advise growers who are planning to replant.
        Methods:
          layout: Each variety had a plot of <60|48|72> trees to itself. $kind1 was planted in $plot1 plot. $kind2 occupied $plot2 plot, on the slope above it. $plot3 plot held $kind3, and $kind4 stood in $plot4 plot beside the lane.
          plots:
            table: Table 1. The trial plots
            head: Plot; Soil; Rootstock; Watering
            rows: ["$plot1; <clay|silt|loam>; $stock1; drip", "$plot2; <loam|gravel|chalk>; $stock2; drip", "$plot3; <sand|clay|peat>; $stock3; sprinkler", "$plot4; <chalk|peat|sand>; $stock1; sprinkler"]
          bloom_a: Full bloom was recorded when four flowers in five had opened. $kind1 reached full bloom on <28 April|6 May|2 May>. Two hives stood at the centre of the trial throughout flowering.
      - Results:
          yields:
            bars: Figure 1. Yield in the final season, tonnes per hectare
            rows: ["$kind1; <42|33|37>", "$kind2; <36|47|29>", "$kind3; <31|38|45>", "$kind4; <19|22|17>"]
          bloom_b: $kind2 was in full bloom on <3 May|25 April|9 May>, and $kind3 on <7 May|1 May|27 April>. The poor crop of $kind4 had two causes. One was <a late frost|a hailstorm|a gale> during its flowering, which destroyed about a third of the blossom.
          scab: Scab was scored on a hundred leaves from each plot. <$kind1 and $kind3|$kind2 and $kind3|$kind1 and $kind2> proved resistant to scab. The other two varieties needed a full spray programme and still showed some marked fruit.
          leaves: In July the trees in $plot3 plot showed <yellowing between the veins of old leaves and early leaf fall|scorched brown leaf edges and small dull fruit|corky patches in the fruit and dying shoot tips>. No pest was found on them.
          store_a: In the cold store $kind1 stayed firm for <19|14|23> weeks. Its flavour was judged best about a month after picking.
          grades: The packhouse grades fruit by mean diameter. Fruit under 65 mm is sold as Juice grade. From 65 mm to 74 mm it is Market grade. Fruit of 75 mm or more earns Premium grade, which pays about twice as much.
      - Storage and taste:
          store_b: $kind2 kept its firmness for <24|11|16> weeks under the same conditions. Fruit was tested every seven days, and a sample was counted as soft once a quarter of it fell below the buyers' standard.
          taste: A tasting panel rated <$kind2 and $kind3|$kind1 and $kind2|$kind1 and $kind4> as sweet, and the remaining two as sharp. The mean fruit diameter of $kind3 was <68|62|72> mm.
          rain:
            columns: Figure 2. Rainfall in the growing season, mm
            rows: ["April; <48|61|39>", "May; <55|42|67>", "June; <31|58|44>", "July; <22|73|29>", "August; <64|37|52>", "September; <71|49|80>"]
      - Discussion:
          second: The other reason for the light crop of $kind4 came later in the season, when <sawfly|codling moth|canker> spoiled much of the fruit that had set. Either setback alone would have left a tolerable harvest.
          signs:
            table: Table 2. Signs of nutrient shortage in apple trees
            head: Shortage; Main sign; Other sign
            rows: ["magnesium; yellowing between veins; early leaf fall", "potassium; scorched leaf edges; small dull fruit", "boron; corky patches in fruit; dying shoot tips", "zinc; rosettes of narrow leaves; bare shoots"]
          nurseries: Growers who wish to repeat the trial can buy the same rootstocks. $stock1 comes from the <Haldane|Birchover|Yarrowby> nursery. The <Oakhanger|Fenlow|Stavely> nursery raises $stock2. $stock3 is sold by the <Tillbrook|Marlcombe|Ludwell> nursery.
          limits: Because each variety grew in a single plot, the effect of the variety cannot be separated from that of its soil. A second trial with mixed plots will be planted next winter, and until it reports these results should be read as a guide.
questions:
  - geometry: forward-chain
    question: Which nursery supplies the rootstock on which <$kind2|$kind3|$kind1> was grown?
    answer: the <Oakhanger|Marlcombe|Yarrowby> nursery
    crucial: [layout, plots, nurseries]
  - geometry: intersection
    question: Which variety in the $site trial is both resistant to scab and rated as sweet?
    answer: <$kind3|$kind2|$kind1>
    crucial: [scab, taste]
  - geometry: intersection
    question: Which variety at $site both yielded more than <35|35|30> tonnes per hectare and was rated as sweet?
    answer: <$kind2|$kind2|$kind1>
    crucial: [yields, taste]
  - geometry: comparison
    question: Which apple stayed firm for longer in store, $kind1 or $kind2?
    answer: <$kind2|$kind1|$kind1>
    crucial: [store_a, store_b]
  - geometry: temporal
    question: Which of $kind1, $kind2 and $kind3 reached full bloom first?
    answer: <$kind1|$kind2|$kind3>
    crucial: [bloom_a, bloom_b]
  - geometry: causal
    question: Which two setbacks caused the poor crop of $kind4?
    answer: <a late frost and sawfly|a hailstorm and codling moth|a gale and canker>
    crucial: [bloom_b, second]
    supporting: [yields]
  - geometry: abductive
    question: A shortage of which nutrient best explains the state of the trees in $plot3 plot in July?
    answer: <magnesium|potassium|boron>
    crucial: [leaves, signs]
  - geometry: counterfactual
    question: Which grade would $kind3 have earned if its mean fruit diameter had been <8 mm larger|5 mm larger|9 mm smaller>?
    answer: <Premium|Market|Juice> grade
    crucial: [taste, grades]
claims:
  - claim: Each hectare of $kind2 gave <36|47|39> tonnes at its last harvest.
    label: <S|S|R>
    evidence: [yields~$kind2]
  - claim: $kind1 was grown on <clay|gravel|loam>.
    label: <S|R|S>
    evidence: [layout~$kind1, plots~$plot1]
  - claim: Trees of $kind3 showed good scab resistance.
    label: <S|S|R>
    evidence: [scab~resistant]
  - claim: $kind1 keeps longer in the cold store than $kind2.
    label: <R|S|S>
    evidence: [store_a~weeks, store_b~weeks]
  - claim: <Shoppers will pay more for $kind1 than for older varieties.|$kind4 makes better juice than the other three apples.|The hives at $site gave a record crop of honey.>
    label: N
    evidence: [<store_a~flavour|taste~panel|bloom_a~hives>]
  - claim: Each plot at $site held <80|48|72> trees.
    label: <R|S|S>
    evidence: [layout~trees]
  - claim: Growers who want rootstock $stock2 can order it from <Oakhanger|Birchover|Stavely>.
    label: <S|R|S>
    evidence: [nurseries~$stock2]
  - claim: <July brought 62 mm of rain to $site.|The second trial at $site will include pears.|September brought 80 mm of rain to $site.>
    label: <R|N|S>
    evidence: [<rain~July|limits~second|rain~September>]
general_knowledge:
  - - geometry: intersection
      question: Which element is both one of the three main nutrients in fertiliser and taken from the air by clover?
      answer: nitrogen
      clues:
        - The three main nutrients in fertiliser are nitrogen, phosphorus and potassium.
        - Clover takes carbon from the air through its leaves, and nitrogen through bacteria in its roots. It was sown between the rows.
      claim: Clover takes one of the three main fertiliser nutrients from the air.
      label: S
    - geometry: causal
      question: Which two substances must a leaf take in for photosynthesis to produce sugar?
      answer: water and carbon dioxide
      clues:
        - Photosynthesis needs water, which reaches the leaf from the roots. A dry summer therefore gives less sugar.
        - Photosynthesis also needs carbon dioxide, which enters the leaf through its pores.
      claim: Leaves make sugar from water and carbon dioxide.
      label: S
  - - geometry: forward-chain
      question: To which kingdom of life does the organism that ferments apple juice into cider belong?
      answer: fungi
      clues:
        - Apple juice is fermented into cider by yeast. Fruit too small to sell was used in this way.
        - Yeasts and moulds belong to the kingdom of fungi, while mosses are plants.
      claim: Cider owes its fermentation to a plant rather than a fungus.
      label: R
    - geometry: abductive
      question: Pears kept beside ripe apples soften early, and cut flowers nearby wilt. Which gas explains both?
      answer: ethylene
      clues:
        - Early softening of pears and wilting of cut flowers are effects of the ripening hormone of plants.
        - The ripening hormone is the gas ethylene, which ripe apples give off. Stores are aired to remove it.
      claim: Ripe apples give off a gas that makes pears soften sooner.
      label: S
  - - geometry: comparison
      question: Which covers more ground, an acre or a hectare?
      answer: a hectare
      clues:
        - A hectare is 10,000 square metres. All yields in this paper are given for that area.
        - An acre is about 4,047 square metres. Many growers still plan their orchards by it.
      claim: An acre covers more ground than a hectare.
      label: R
    - geometry: counterfactual
      question: If a green leaf lost its chlorophyll but kept its carotenoids, what colour would it turn?
      answer: yellow
      clues:
        - A leaf is green because its chlorophyll hides the carotenoids beside it.
        - The carotenoids of a leaf are mostly yellow. Colour charts were used to score the foliage.
      claim: A leaf that loses its chlorophyll but keeps its carotenoids turns blue.
      label: R
