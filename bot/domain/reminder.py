from bot.domain.deadlines import reminder_time as reminder_time
