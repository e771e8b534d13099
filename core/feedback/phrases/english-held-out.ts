import type { HeldOut } from "./wording.ts";

export const HELD_OUT: HeldOut = {
  pacing_slow: `The plot has ground to a halt | Talk about padding | We spend far too long dawdling with {} ||
    This crawls along at a snail's pace | I started counting the pages left | An eternity goes by before {} does a thing`,
  pacing_rushed: `Slow down, I can't keep up | Three chapters' worth crammed into one | The scene with {} needed room to breathe ||
    It all goes by in a blur | Big moments get a line each and then we're off again | We're hurried past {} much too quickly`,
  pacing_unhurried: `The gentle tempo suits me | No hurry at all, and rightly so | I'm content to go slowly beside {} ||
    Every slow page earns its place | A story that lets itself breathe, lovely | It was good to be given time with {}`,
  pacing_brisk: `I tore through that | It never lets up and I'm glad | Things pick up wonderfully around {} ||
    The swift pace serves it well | Over before I knew it, in a good way | The plot gallops whenever {} turns up`,
  lead_passive: `Not a spine among the lot of them | They all just let things slide | It's high time {} showed some will ||
    Such a helpless bunch, it's maddening | Would it kill anyone to lift a finger | I'm tired of watching {} get pushed about`,
  lead_overbearing: `So many bossy people in one place | All this meddling gets on my nerves | Someone tell {} to back off ||
    Must everybody always be running the show | The constant scheming and doing is tiresome | I'm sick of {} throwing weight around`,
  lead_observant: `Being swept up by fate makes for good reading | Nobody tries to be master here, and I like it | It suits {} to stand back and watch ||
    There's something honest about people who only endure | I enjoy a cast that lets life come to them | I'm fond of {} as a quiet witness`,
  lead_decisive: `People with backbone, at last | A bold move, and I respect it | Hats off to {} for seizing the moment ||
    No dithering here, which I value | I admire how they make their own luck | The book is stronger when {} calls the shots`,
  women_sidelined: `Where have all the women gone | The ladies are only there as furniture ||
    Hardly a female voice to be heard | A heroine with a mind of her own is overdue`,
  women_overplayed: `I've had my fill of the ladies' concerns | The female plot takes up too much room ||
    The heroines are crowding out the rest | My attention wanders when the girls take the stage`,
  men_in_focus: `A chapter among the fellows is fine by me | The male leads hold this together nicely ||
    Time with the menfolk is always well spent | I'm most interested when the gentlemen have the floor`,
  women_in_charge: `The ladies run this show, and rightly so | I admire a heroine with a plan ||
    The female cast is magnificent here | It matters to me that she has a will of her own`,
  lore_thin: `The setting is barely sketched in | A little explanation would go a long way | Where does {} even come from ||
    It might be taking place anywhere | I'm starved for some worldbuilding | We're told too little about the past of {}`,
  lore_heavy: `What an infodump | I felt I was studying for an exam | Spare me the whole pedigree of {} ||
    The story drowns in facts and customs | Pages of encyclopedia, no thank you | All those digressions bury {}`,
  lore_light: `No homework required, thankfully | It trusts me to manage without footnotes | We get {} with no history lesson, which I prefer ||
    Blessedly free of digressions | I'm grateful to be spared the backstory | Just {} and the plot, as it should be`,
  lore_rich: `The worldbuilding is superb | I learned so much and was glad to | I was absorbed by the backstory of {} ||
    Every custom and old tale adds something | Such a richly furnished setting | The lore surrounding {} is a treasure`,
  cast_stale: `Does nobody else live in this town | This little circle has worn thin | Not another round of {} ||
    Bring in a stranger or two, I beg you | I know this crowd too well by now | I've seen quite enough of {} lately`,
  cast_jumps: `Hopping between casts annoys me | Give me back the people I cared about | I resent being handed over to {} ||
    Yet another lot of strangers, sigh | The shifting viewpoint is jarring | Cutting away to {} spoiled it for me`,
  cast_consistent: `Familiar company suits me | One thread, steadily followed, very nice | I'm pleased that we haven't left {} ||
    Good to be among old friends still | It picks up right where we were, thank goodness | Carrying on with {} was the right move`,
  cast_fresh: `Newcomers are just what this needed | A different viewpoint renewed my interest | What a relief to move on to {} ||
    I love meeting a whole new crowd | The new arrivals add a great deal | A visit to {} makes a welcome change`,
  tension_flat: `Not a whiff of suspense | My pulse never rose | Life is far too easy for {} ||
    So tame that I nearly nodded off | Where is the conflict | Nothing ever threatens {} and it's dull`,
  tension_stressful: `My nerves are in shreds and I hate it | Too harrowing by half | I can't bear all this peril for {} ||
    I had a knot in my stomach, no fun at all | Enough crises for one day | Please stop putting {} through the wringer`,
  tension_restful: `Its restraint is what I admire | No raised voices, and better for it | The hush around {} is well judged ||
    The low key is right for it | I prefer it subdued like this | The quiet handling of {} suits me`,
  tension_gripping: `Proper nail-biting stuff | I forgot to breathe, wonderful | The danger to {} is riveting ||
    The suspense is expertly held | It gripped me to the last line | I couldn't look away with {} in such trouble`,
  dialogue_scarce: `Has everyone taken a vow of silence | Solid blocks of prose wear me out | Do let {} get a word in ||
    I'm longing for a line of speech | All telling and no talking | It's a pity that {} says so little`,
  dialogue_endless: `Natter, natter, natter | It reads like a transcript, and a long one | Does {} ever stop for breath ||
    Do these people never shut up | The speeches outstay their welcome | I've had an earful from {} by now`,
  narration_absorbing: `The plain storytelling carried me off | Who needs speeches with prose like this | The descriptions of {} are spellbinding ||
    The narrator's voice is the best company | Long quiet paragraphs, my favourite kind | I prefer reading about {} to hearing any talk`,
  dialogue_lively: `The speech is true to life | I wanted to read the lines aloud | All the best lines go to {} ||
    Every exchange tells | The voices leap off the page | I listen closely whenever {} speaks`,
  mood_bleak: `What a depressing slog | Too much woe for one sitting | It's cruel how little joy {} gets ||
    Unrelieved misery isn't my thing | A ray of sunshine wouldn't hurt | The sorrows of {} are getting me down`,
  mood_saccharine: `So sugary that my teeth hurt | All this good cheer rings false | The bliss of {} is cloying ||
    Too cosy by half | I'd trade the sunshine for some shadow | It's sickly how well life treats {}`,
  mood_poignant: `I had a good cry and feel better for it | The melancholy is exquisite | The grief of {} is finely drawn ||
    Heartbreaking in the most rewarding way | Sorrow suits this book | The shadow over {} moved me deeply`,
  mood_warm: `The gentleness of it touched me | I'm grateful for its humanity | The goodness around {} comes through ||
    It is written with such love | So much kindness, it's lovely | The care shown for {} touched me`,
  confusing: `Wait, who are all these people | I could use a cast list | Remind me where we met {} ||
    I can't make head or tail of it | Did I skip a chapter by accident | I'm in a muddle about {}`,
  repetitive: `Haven't I read this already | The same note, over and over || It's falling into a rut | A change of tune is due`,
  want_next: `Next chapter, right now | That ending has me hooked | I'm dying to learn the fate of {} ||
    I can't wait to turn the page | How am I meant to sleep after that ending | Hurry back and tell me about {}`,
  good_payoff: `The setup paid off nicely | At last, an answer | I'm satisfied now that we're back to {} ||
    So that's where it was leading, well done | The promise was kept | The question of {} is settled at last`,
  thread_dropped: `Whatever came of that earlier mystery | A promise was made and not kept | And what ever happened to {} ||
    That plotline has been left dangling | All that buildup for nothing | The author seems to have mislaid {}`,
  garbled: "Word salad | This isn't even English || Utter gobbledygook | I can't parse a single line",
  padded:
    "Whole passages come round again | It repeats itself word for word || The text is stuck in a loop | Recycled sentences everywhere",
  disjointed:
    "Nothing here hangs together | A pile of loose fragments || It reads as if the paragraphs were shuffled | There's no thread from one bit to another",
  disconnected:
    "This hardly follows from before | We seem to have changed books || No link to what I just read | How did we get here from there",
  sarcasm:
    "Oh, bravo | Just my luck | Well, colour me thrilled || Gee, thanks | Oh, goody | Be still, my heart",
  poor: "A dud | Didn't care for it | Bit of a letdown | Meh, no || A chore | Not its finest hour | Below par | Oh dear",
  middling:
    "Passable | It'll do | Neither here nor there | Average || Fair enough | Middle of the road | Okay, I guess | Tolerable",
  good: "Impressive | A fine instalment | Top marks | Brilliant | Skilfully told || First-rate | One of the best yet | Masterly | Memorable work | Finely judged",
  fulfilled:
    "Somebody was listening to me | My earlier gripe is answered || Better than when I last moaned | I got my wish from before",
  unfulfilled:
    "Nobody was listening to me | My earlier gripe went unheard || No better than when I last moaned | I didn't get my wish from before",
  chatter: `Hard to guess what comes of this | That gives me something to ponder | I sense a turning point |
    Much is left between the lines | I underlined a sentence or two | A second reading might show me more |
    I'm unsure whom to believe | Attitudes were different back then | The author is laying something down for later |
    This casts the start in another light | I haven't worked {} out yet | What is going through the mind of {} |
    My view of {} keeps shifting | How old is {} meant to be | I'm watching {} closely | I'd like to ask {} a question ||
    There will be consequences, I expect | I'm still taking this in | My prediction was only half right |
    A small detail here caught my eye | I'm reserving judgement on these people | This could be read in two ways |
    It would be written differently today | I'd like to discuss this part with someone | The title begins to mean something |
    I copied out a few words from it | I can't decide what I think of {} | What would I have done in the place of {} |
    We are seeing another side of {} | I wonder how {} would tell it | I'm curious about the motives of {} | My mind keeps going back to {}`,
  firstChapter: `Page one, let's see | The scene is set | An opening that gives little away | So this is {} ||
    We'll see what grows from this start | Only one chapter in, so no verdict on the book | The first pages raise some questions |
    First impressions of {} to follow`,
  lastChapter:
    "The end, then | Closing the covers now | Farewell to {} || Finished it | So the story closes here | This is where we leave {}",
};
